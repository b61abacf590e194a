"""The two kinds of socket by which a table page is told of a change."""
