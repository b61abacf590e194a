import asyncio
import io
from contextlib import nullcontext

import pytest
from PIL import Image
from telegram import Bot

from infra.sandbox.api import serving
from infra.sandbox.files import File
from tests.botapi import check_call, check_type
from tests.infra.sandbox.test_telegram import refusal, result
from tests.room import InProcess


def png(width=40, height=30):
    buffer = io.BytesIO()
    Image.new("L", (width, height)).save(buffer, "PNG")
    return File("result.png", buffer.getvalue())


@pytest.fixture(params=["photo", "document"])
def send(request, telegram, group):
    kind = request.param
    return lambda **more: telegram.call(f"send{kind.title()}", {"chat_id": group.id, kind: png(), **more})


@pytest.mark.slow
@pytest.mark.parametrize("http", [True, False])
def test_python_telegram_bot_uploads_both_kinds(telegram, an, group, http):
    async def upload(url):
        request = None if http else InProcess(telegram)
        async with Bot(telegram.token, base_url=f"{url}/bot", request=request) as bot:
            return (
                await bot.send_photo(group.id, png().content, caption="<b>Hà</b> won", parse_mode="HTML"),
                await bot.send_document(group.id, b"3S\r\n", filename="deal.txt"),
            )

    with serving(telegram) if http else nullcontext("http://127.0.0.1:9") as url:
        photo, document = asyncio.run(upload(url))
    assert (photo.caption_html, photo.photo[0].width, photo.photo[0].height) == ("<b>Hà</b> won", 40, 30)
    assert (document.document.file_name, document.caption) == ("deal.txt", None)
    first, second = telegram.seen_by(an, group)
    assert (first.text, first.file.content) == ("Hà won", png().content)
    assert (second.text, second.file) == ("", File("deal.txt", b"3S\r\n"))
    for call in telegram.calls:
        check_call(call.method, call.params)


def test_a_caption_holds_1024_characters_after_markup(send):
    check_type("Message", result(send(caption=f"<b>{'x' * 1024}</b>", parse_mode="HTML")))
    assert refusal(send(caption="x" * 1025)) == "message caption is too long"


def test_files_go_to_topics_and_count_toward_the_limit(telegram, send, an, group, wait):
    telegram.group_limit = 1
    assert refusal(send(message_thread_id=7)) == "message thread not found"
    group.forum, group.topics[7] = True, True
    result(send(message_thread_id=7))
    assert (len(telegram.seen_by(an, group, 7)), telegram.seen_by(an, group)) == (1, [])
    assert send()[0] == 429


def test_an_ephemeral_file_reaches_one_person(telegram, send, an, binh, group):
    wanted = {"receiver_user_id": an.id}
    assert refusal(send(ephemeral_message_parameters=wanted)) == "BOT_NOT_ADMIN"
    telegram.make_admin(telegram.bot, group)
    result(send(ephemeral_message_parameters=wanted))
    assert [len(telegram.seen_by(person, group)) for person in (an, binh)] == [1, 0]


def test_a_file_has_no_text_to_edit(telegram, send, group):
    edit = {"chat_id": group.id, "message_id": result(send())["message_id"], "text": "Hi"}
    assert refusal(telegram.call("editMessageText", edit)) == "there is no text in the message to edit"


@pytest.mark.parametrize(
    ("photo", "complaint"),
    [
        (None, "there is no photo in the request"),
        ("an-id", "wrong file identifier/HTTP URL specified"),
        (File("a.png", b""), "file must be non-empty"),
        (File("a.png", b"not a picture"), "IMAGE_PROCESS_FAILED"),
        (png(21, 1), "PHOTO_INVALID_DIMENSIONS"),
    ],
)
def test_a_bad_photo_is_refused(telegram, group, photo, complaint):
    assert refusal(telegram.call("sendPhoto", {"chat_id": group.id, "photo": photo})) == complaint
