"""All that shows Ramee: its words, its keyboard, and its part of the table page."""
