"""The words of Ramee."""
