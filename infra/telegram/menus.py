"""Publishes the command menus and the description that Telegram shows for the bot, and its one setting."""

from contextlib import suppress

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, EndPointNotFound, InvalidToken

from bot.app.declarations import COMMANDS, Where, command_menu
from bot.features.play.help import description
from bot.text import ENGLISH, LANGUAGES, speaking


async def publish_menus(bot: Bot) -> None:
    # Telegram tells menus apart by two-letter codes alone.
    for code in dict.fromkeys(language.partition("-")[0] for language in LANGUAGES):
        with speaking(code):
            await _publish(bot, None if code == ENGLISH else code)
    # In any other mode a tap arrives without its message. A server before Bot API 10.5 has no modes,
    # and the library may take its 404 for a bad token.
    with suppress(EndPointNotFound, InvalidToken, BadRequest):
        await bot.do_api_request("setMySettings", {"callback_query_mode": "default"})


async def _publish(bot: Bot, language: str | None) -> None:
    in_groups = [
        BotCommand(name, text, api_kwargs={"is_ephemeral": True} if COMMANDS[name].is_ephemeral else None)
        for name, text in command_menu(Where.GROUPS).items()
    ]
    await bot.set_my_commands(in_groups, BotCommandScopeAllGroupChats(), language)
    await bot.set_my_commands(
        list(command_menu(Where.PRIVATE).items()), BotCommandScopeAllPrivateChats(), language
    )
    await bot.set_my_description(description(), language)
    await bot.set_my_short_description(description(), language)
