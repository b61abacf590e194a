"""The words of Thirteen."""
