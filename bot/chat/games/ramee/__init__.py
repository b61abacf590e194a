"""Ramee, as players see it."""
