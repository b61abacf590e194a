"""House Thirteen, as players see it."""
