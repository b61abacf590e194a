"""Thirteen's computer players: a file for each level, and the files that they think with."""
