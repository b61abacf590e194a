"""Provides what running on AWS needs: its clients, the bot's secrets, and a quick cold start."""
