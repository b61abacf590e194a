"""Publishes the command menus and the description that Telegram shows for the bot."""

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats

from bot.chat.screens.help import command_menu, description
from bot.chat.words import ENGLISH, LANGUAGES, speaking


async def publish_menus(bot: Bot) -> None:
    # Telegram tells menus apart by two-letter codes alone.
    for code in dict.fromkeys(language.partition("-")[0] for language in LANGUAGES):
        with speaking(code):
            await _publish(bot, None if code == ENGLISH else code)


async def _publish(bot: Bot, language: str | None) -> None:
    # A bare command may go to another bot in the group, but an ephemeral one always reaches us.
    in_groups = [
        BotCommand(name, text, api_kwargs={"is_ephemeral": True})
        for name, text in command_menu(False).items()
    ]
    await bot.set_my_commands(in_groups, BotCommandScopeAllGroupChats(), language)
    await bot.set_my_commands(list(command_menu(True).items()), BotCommandScopeAllPrivateChats(), language)
    await bot.set_my_description(description(), language)
    await bot.set_my_short_description(description(), language)
