"""Thirteen, as players see it."""
