"""How `normal` and `hard` think."""
