"""All that shows Thirteen: its words, its keyboard, and its part of the table page."""
