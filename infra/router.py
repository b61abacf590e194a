"""Gives each of Telegram's updates, and each alarm, to the application, and logs a line about it."""

from bot import features  # noqa: F401  (declares the commands, buttons and subscribers)
from bot.app.app import App
from bot.app.dispatch import handle_alarm, handle_update, recognised
from bot.app.ports import Alarm
from bot.chat.inputs import Command, StrangeTap, Tap, Update
from infra import metrics
from infra.telegram.updates import read_update


class Router:
    """The bot's way in. It is safe to share between threads, and raises `Retry` to have an input again."""

    def __init__(self, app: App) -> None:
        self.app = app

    def update(self, update: object) -> None:
        read = read_update(update, self.app.bot)
        with metrics.entry(_kind(known := read and recognised(read))):
            if known:
                handle_update(self.app, known)

    def wake(self, alarm: Alarm) -> None:
        with metrics.entry("Wake"):
            handle_alarm(self.app, alarm)


def _kind(update: Update | StrangeTap | None) -> str:
    if isinstance(update, Command):
        return f"/{update.name}"
    if isinstance(update, Tap):
        return update.press.verb.name.lower()
    return type(update).__name__ if update else "ignored"
