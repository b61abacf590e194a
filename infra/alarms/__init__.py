"""Alarms, which wake a table later: on SQS, or in SQLite."""
