"""Where tables, standings and records are kept, and in what format."""
