"""What people and the clock do to a table. Each action changes the `Moment`'s own copy of it."""
