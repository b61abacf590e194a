"""A card table: its seats, lobby, match and clock.

It knows nothing of Telegram, and has no words for players.

`decide.py` is the way in: it takes an intent and gives the next table with its events, or raises a refusal.
"""
