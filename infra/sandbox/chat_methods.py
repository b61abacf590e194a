"""Implements the local Telegram's Bot API methods that act in a chat, such as sending and editing."""

import time
from dataclasses import replace

from infra.sandbox.errors import bad_request, not_found
from infra.sandbox.files import as_photo, uploaded
from infra.sandbox.keyboards import check_fits, read_keyboard, start_parameter
from infra.sandbox.markup import parse_html, units
from infra.sandbox.model import Answer, Chat, Json, Message, Person
from infra.sandbox.state import TelegramState, chat_member

LONGEST_TEXT = 4096
LONGEST_CAPTION = 1024
LONGEST_EPHEMERAL_EDIT = 1024
LONGEST_ANSWER = 200
REPLY_WINDOW = 15
DELETE_WINDOW = 48 * 3600

_TOO_OLD = "query is too old and response timeout expired or query ID is invalid"
_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same"
    " as a current content and reply markup of the message"
)


def send_message(state: TelegramState, params: Json) -> Json:
    chat = state.find_chat(params)
    return _send(state, chat, params, "text messages", _content(params, too_long="message is too long"))


def send_photo(state: TelegramState, params: Json) -> Json:
    chat = state.find_chat(params)
    photo = as_photo(uploaded(params, "photo"))
    return _send(state, chat, params, "photos", {"file": photo, **_caption(params)})


def send_document(state: TelegramState, params: Json) -> Json:
    chat = state.find_chat(params)
    document = uploaded(params, "document")
    return _send(state, chat, params, "documents", {"file": document, **_caption(params)})


def edit_message_text(state: TelegramState, params: Json) -> Json:
    return _edit_public(state, params, _content(params))


def edit_message_reply_markup(state: TelegramState, params: Json) -> Json:
    return _edit_public(state, params, {"buttons": read_keyboard(params.get("reply_markup"))})


def delete_message(state: TelegramState, params: Json) -> bool:
    message = _public(state, params, missing="message to delete not found")
    chat = message.chat
    is_own = message.from_bot and not message.pins
    allowed = is_own or chat.is_private or (chat.is_admin(state.bot) and chat.bot_may_delete)
    if not allowed or time.time() - message.date > DELETE_WINDOW:
        raise bad_request("message can't be deleted")
    chat.remove(message)
    return True


def pin_chat_message(state: TelegramState, params: Json) -> bool:
    """Even a silent pin puts a line in the chat, of which the bot is told."""
    chat = _chat_for_pins(state, params)
    message = _public(state, params, missing="message to pin not found")
    state.count_against_limits(chat, is_new=True)
    chat.pinned.add(message.serial)
    text = f"{state.bot.name} pinned a message"
    line = state.post(chat, state.bot, None, topic=message.topic, text=text, html=text, pins=message)
    if update := state.update("message", line.json()):
        state.tell_bot(update)
    return True


def unpin_chat_message(state: TelegramState, params: Json) -> bool:
    """With no message named, it takes off the newest pin, whoever made it."""
    chat = _chat_for_pins(state, params)
    if "message_id" in params:
        chat.pinned.discard(_public(state, params, missing="message to unpin not found").serial)
    else:
        chat.pinned.discard(max(chat.pinned, default=0))
    chat.revision += 1
    return True


def _chat_for_pins(state: TelegramState, params: Json) -> Chat:
    chat = state.find_chat(params)
    if not chat.is_private and not chat.is_admin(state.bot):
        raise bad_request("not enough rights to manage pinned messages in the chat")
    return chat


def edit_ephemeral_message_text(state: TelegramState, params: Json) -> bool:
    message = _ephemeral(state, params)
    content = _content(params)
    _check_editable(message, content)
    if units(content["text"]) > LONGEST_EPHEMERAL_EDIT:
        raise bad_request("MEDIA_CAPTION_TOO_LONG")
    now = time.time()
    if state.late_edit_after is not None and now - message.date > state.late_edit_after:
        raise bad_request("MESSAGE_NOT_FOUND")
    state.count_against_limits(message.chat, ephemeral=True)
    message.chat.replace(replace(message, edited=now, **content))
    return True


def delete_ephemeral_message(state: TelegramState, params: Json) -> bool:
    message = _ephemeral(state, params)
    message.chat.remove(message)
    return True


def answer_callback_query(state: TelegramState, params: Json) -> bool:
    tap = state.taps.get(str(params.get("callback_query_id")))
    if tap is None or tap.answer is not None or time.time() - tap.time > REPLY_WINDOW:
        raise bad_request(_TOO_OLD)
    text, url = str(params.get("text", "")), params.get("url")
    if units(text) > LONGEST_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and start_parameter(str(url), state.username) is None:
        raise bad_request("URL_INVALID")
    tap.answer = Answer(text, bool(params.get("show_alert")), url)
    return True


def get_chat_member(state: TelegramState, params: Json) -> Json:
    chat = state.find_chat(params)
    user_id = params.get("user_id", 0)
    person = state.bot if user_id == state.bot.id else state.people.get(user_id)
    is_hidden = chat.hides_members and person != state.bot and chat.members[state.bot.id] != "administrator"
    if person is None or is_hidden:
        raise bad_request("member not found")
    return chat_member(person, chat.members.get(person.id, "left"))


def _send(state: TelegramState, chat: Chat, params: Json, kind: str, content: Json) -> Json:
    if chat.members[state.bot.id] == "restricted":
        raise bad_request(f"not enough rights to send {kind} to the chat")
    check_fits(content["buttons"], chat)
    topic = _topic(chat, params)
    receiver = _receiver(state, chat, params)
    reply_to = _reply_to(chat, params)
    state.count_against_limits(chat, ephemeral=receiver is not None, is_new=True)
    if receiver is None:
        chat.other_bot_spoke_last = False
    elif command := _command_replied_to(chat, receiver, params):
        content["thread"] = command.thread
    content["has_sound"] = not params.get("disable_notification")
    protected = bool(params.get("protect_content"))
    return state.post(
        chat, state.bot, receiver, topic=topic, reply_to=reply_to, protected=protected, **content
    ).json()


def _content(params: Json, too_long: str = "MESSAGE_TOO_LONG") -> Json:
    content = _written(params, "text", "entities")
    if not content["text"]:
        raise bad_request("message text is empty")
    if units(content["text"]) > LONGEST_TEXT:
        raise bad_request(too_long)
    return content


def _caption(params: Json) -> Json:
    content = _written(params, "caption", "caption_entities")
    if units(content["text"]) > LONGEST_CAPTION:
        raise bad_request("message caption is too long")
    return content


def _written(params: Json, text_name: str, entities_name: str) -> Json:
    source = str(params.get(text_name, ""))
    match str(params.get("parse_mode", "")).lower():
        case "html":
            text, entities = parse_html(source)
        case "":
            text, entities = source.strip(), list(params.get(entities_name, ()))
        case _:
            raise bad_request("unsupported parse_mode")
    buttons = read_keyboard(params.get("reply_markup"))
    return {"text": text, "html": source, "entities": entities, "buttons": buttons}


def _topic(chat: Chat, params: Json) -> int | None:
    topic: int | None = params.get("message_thread_id")
    if not topic:
        return None
    if topic not in chat.topics:
        raise bad_request("message thread not found")
    if not chat.topics[topic]:
        raise bad_request("TOPIC_CLOSED")
    return topic


def _reply_to(chat: Chat, params: Json) -> Message | None:
    reply = params.get("reply_parameters", {})
    if not reply.get("message_id"):
        return None
    message = chat.reachable.get((None, reply["message_id"]))
    if message is None and not reply.get("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message


def _command_replied_to(chat: Chat, sender: Person, params: Json) -> Message | None:
    return chat.reachable.get((sender.id, params.get("reply_parameters", {}).get("ephemeral_message_id", 0)))


def _receiver(state: TelegramState, chat: Chat, params: Json) -> Person | None:
    """Who alone is to see the message. None makes it public, whatever the sender meant."""
    wanted = params.get("ephemeral_message_parameters")
    if wanted is None or not state.knows_ephemeral:
        return None
    if chat.is_private:
        raise bad_request("BOT_NOT_ADMIN")
    receiver = state.people.get(wanted.get("receiver_user_id"))
    if receiver is None or not chat.has(receiver):
        raise bad_request("RECEIVER_ID_INVALID")
    if chat.is_admin(state.bot):
        return receiver
    oldest = time.time() - REPLY_WINDOW
    if query_id := wanted.get("callback_query_id"):
        tap = state.taps.get(str(query_id))
        if tap is None or tap.chat is not chat or tap.time < oldest:
            raise bad_request(_TOO_OLD)
        if tap.person != receiver:
            raise bad_request("RECEIVER_ID_INVALID")
    elif params.get("reply_parameters", {}).get("ephemeral_message_id"):
        command = _command_replied_to(chat, receiver, params)
        if command is None or command.from_bot or command.date < oldest:
            raise bad_request("REPLY_TO_INVALID")
    else:
        raise bad_request("BOT_NOT_ADMIN")
    return receiver


def _public(state: TelegramState, params: Json, missing: str) -> Message:
    message = state.find_chat(params, missing=missing).reachable.get((None, params.get("message_id", 0)))
    if message is None:
        raise bad_request(missing)
    return message


def _ephemeral(state: TelegramState, params: Json) -> Message:
    if not state.knows_ephemeral:
        raise not_found()
    chat = state.find_chat(params, missing="MESSAGE_NOT_FOUND")
    message = chat.reachable.get((params.get("receiver_user_id", 0), params.get("ephemeral_message_id", 0)))
    if message is None or not message.from_bot:
        raise bad_request("MESSAGE_NOT_FOUND")
    return message


def _check_editable(message: Message, changes: Json) -> None:
    if message.file and "text" in changes:
        raise bad_request("there is no text in the message to edit")
    check_fits(changes["buttons"], message.chat)


def _edit_public(state: TelegramState, params: Json, changes: Json) -> Json:
    old = _public(state, params, missing="message to edit not found")
    if not old.from_bot or old.pins:
        raise bad_request("message can't be edited")
    _check_editable(old, changes)
    new = replace(old, edited=time.time(), **changes)
    if (new.text, new.entities, new.buttons) == (old.text, old.entities, old.buttons):
        raise bad_request(_NOT_MODIFIED)
    state.count_against_limits(old.chat)
    old.chat.replace(new)
    return new.json()
