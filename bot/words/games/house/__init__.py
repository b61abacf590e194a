"""The words of House Thirteen."""
