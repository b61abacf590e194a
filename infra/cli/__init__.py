"""The `thirteen` command."""
