"""A card table: seats, lobby, match, clock, absence and hosting. It knows no Telegram and no words."""
