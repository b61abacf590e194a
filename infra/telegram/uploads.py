"""The two files that the bot sends: a match's picture, and a deal's record."""

import logging
import time
from collections.abc import Coroutine
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from telegram import Bot
from telegram.constants import ParseMode

from bot.chat.delivery.calls import Done, Outcome, PostPicture
from bot.chat.inputs import Tap
from bot.chat.messages import Address
from bot.chat.podium import Podium, chart_words, picture_caption, picture_title
from bot.chat.reply import TextFile
from bot.chat.state import ReplyToken
from bot.text import LANGUAGES
from infra import logs
from infra.telegram import ephemeral
from infra.telegram.ephemeral import into

if TYPE_CHECKING:
    from infra.picture import Picture

log = logging.getLogger(__name__)


@lru_cache(maxsize=len(LANGUAGES))  # at a table by link, everybody is sent the picture
def draw(podium: Podium, language: str) -> "Picture":
    from infra import picture  # only a match's end pays for Pillow and HarfBuzz

    return picture.draw(
        podium, *picture_title(podium, language), chart_words(podium, language, picture.is_drawable)
    )


def picture(bot: Bot, call: PostPicture) -> Coroutine[Any, Any, Outcome] | None:
    """Draws it now, and gives the upload to be run. None if it cannot be drawn."""
    try:
        drawn = draw(call.podium, call.language)
    except Exception as error:
        logs.failure(log, "The picture could not be drawn", error)
        return None

    async def upload() -> Outcome:
        await bot.send_photo(
            **into(call.place),
            photo=drawn.png,
            caption=picture_caption(call.podium, drawn.undrawn) or None,
            parse_mode=ParseMode.HTML,
            filename="result.png",
            disable_notification=True,
        )
        return Done()

    return upload()


async def text_file(bot: Bot, tap: Tap, file: TextFile, is_ephemeral: bool) -> Outcome:
    only_for = ephemeral.only_for(tap.sender.id, ReplyToken(time.time(), tap.id)) if is_ephemeral else None
    message = await bot.send_document(
        **into(tap.place),
        document=file.text.encode(),
        caption=file.caption,
        parse_mode=ParseMode.HTML,
        filename=file.name,
        disable_notification=True,
        api_kwargs=only_for,
    )
    return Done(Address(tap.chat, message.message_id) if message.message_id else None)
