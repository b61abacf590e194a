"""Tells Telegram, and the bot's owner, where the table page is."""

from telegram import Bot, MenuButtonDefault, MenuButtonWebApp, User, WebAppInfo

MENU_BUTTON = "Open table"
"""Telegram shows the same label in every language."""


def table_page_url(app_url: str) -> str:
    return f"{app_url}/app/"


async def set_menu_button(bot: Bot, app_url: str) -> None:
    """Have the button beside the text field of every private chat open the table page."""
    await bot.set_chat_menu_button(None, MenuButtonWebApp(MENU_BUTTON, WebAppInfo(table_page_url(app_url))))


async def menu_button_address(bot: Bot) -> str:
    """Empty if the button opens no Mini App."""
    button = await bot.get_chat_menu_button()
    return button.web_app.url if isinstance(button, MenuButtonWebApp) else ""


async def reset_menu_button(bot: Bot, app_url: str = "") -> None:
    """Give the button back to the commands if it opens the table page: at `app_url`, or else anywhere."""
    if (await menu_button_address(bot)).endswith(table_page_url(app_url)):
        await bot.set_chat_menu_button(None, MenuButtonDefault())


def main_app_advice(me: User, app_url: str) -> str:
    """What to tell @BotFather. The Bot API can neither set a Main Mini App nor read its address."""
    where = f"/mybots > @{me.username} > Bot Settings > Configure Mini App"
    if me.has_main_web_app:
        return f"The bot's Main Mini App must be {table_page_url(app_url)} (at @BotFather, {where})."
    return (
        "Optional: Open table takes one tap from a group, instead of going by the private chat,"
        f" once you give @BotFather {table_page_url(app_url)} under {where}."
    )
