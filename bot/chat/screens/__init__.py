"""What people see, as pure functions of a table."""
