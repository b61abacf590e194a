"""Playing at a table: its lobby, its seats, the hands, and the help."""

from bot.features.play import hands, help, lobby, seats

__all__ = ["hands", "help", "lobby", "seats"]
