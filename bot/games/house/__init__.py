"""All that shows House Thirteen: its words, its keyboard, and its part of the table page."""
