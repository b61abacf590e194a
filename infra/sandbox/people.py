"""Plays the users' side of the local Telegram: typing, tapping, joining, and what each person sees.

An action returns the update that the bot would be sent, or None if it would hear nothing.
Delivering that update is up to the caller.
"""

import html
import itertools
import re
import time
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import quote

from infra.sandbox.account_methods import get_chat_menu_button, get_my_commands
from infra.sandbox.keyboards import start_parameter
from infra.sandbox.mini_apps import signed_init_data
from infra.sandbox.model import ANONYMOUS_ADMIN, CHANNEL_POSTS, Answer, Chat, Json, Message, Person, Tap
from infra.sandbox.state import TelegramState, chat_member

_COMMAND = re.compile(r"/\w{1,64}(?:@(\w+))?", re.ASCII)
_SUPERGROUP_IDS = -1_000_000_000_000


class UserActions(TelegramState):
    """Gives the local Telegram a method for each thing that a person can do in their app."""

    def __init__(self, token: str, username: str) -> None:
        super().__init__(token, username)
        self._ids = itertools.count(1001)
        self._query_ids = itertools.count(4_000_000_000_000_000_001)

    def person(self, name: str, language: str = "en") -> Person:
        with self.lock:
            person = Person(next(self._ids), name, language)
            self.people[person.id] = person
            self.chats[person.id] = Chat(person.id, "private", name, members={person.id: "member"})
            return person

    def set_language(self, person: Person, language: str) -> Person:
        """Gives the same person, whose actions now carry this `language_code`."""
        with self.lock:
            self.people[person.id] = replace(person, language=language)
            self.private_chat(person).revision += 1
            return self.people[person.id]

    def group(
        self, title: str, members: Iterable[Person], forum: bool = False, supergroup: bool = True
    ) -> Chat:
        """A group that its first member owns. The bot is in it; `add_bot` gives the news of that."""
        with self.lock:
            number = next(self._ids)
            id, type = (_SUPERGROUP_IDS - number, "supergroup") if supergroup else (-number, "group")
            statuses = {person.id: "member" if i else "creator" for i, person in enumerate(members)}
            self.chats[id] = Chat(id, type, title, forum, {**statuses, self.bot.id: "member"})
            return self.chats[id]

    def private_chat(self, person: Person) -> Chat:
        return self.chats[person.id]

    def seen_by(self, person: Person, chat: Chat, topic: int | None = None) -> list[Message]:
        """In a group without topics, `topic` is the id of a channel's post, whose comments alone are seen."""

        def is_here(message: Message) -> bool:
            return message.topic == topic if chat.has_topics else topic in (None, message.thread)

        with self.lock:
            if not chat.has(person):
                return []
            return [
                message
                for message in chat.history.values()
                if is_here(message) and (message.receiver is None or message.viewer == person)
            ]

    def answer_to(self, query_id: str) -> Answer | None:
        """None while the button still spins."""
        return self.taps[query_id].answer

    def menu(self, person: Person, chat: Chat) -> list[Json]:
        """The commands that this person's app offers in this chat."""
        scopes = ("all_private_chats" if chat.is_private else "all_group_chats", "default")
        with self.lock:
            for scope, language in itertools.product(scopes, (person.language, "")):
                if commands := get_my_commands(self, {"scope": {"type": scope}, "language_code": language}):
                    return commands
            return []

    def menu_button(self, person: Person) -> Json:
        """What stands beside the text field in this person's private chat."""
        return get_chat_menu_button(self, {"chat_id": person.id})

    def init_data(self, person: Person, **fields: str) -> str:
        """What a Mini App would be given if this person opened it now. `fields` are signed with the rest."""
        return signed_init_data(self.token, person, fields)

    def open_app(self, person: Person, chat: Chat, button: Json) -> str:
        """The address, with its initData, that a `web_app` button or a `startapp` link opens."""
        if "web_app" in button:
            url, fields = button["web_app"]["url"], {"query_id": str(next(self._query_ids))}
        elif self.main_web_app and (parameter := start_parameter(button["url"], self.username, "startapp")):
            url = f"{self.main_web_app}?tgWebAppStartParam={parameter}"
            chat_type = "sender" if chat.is_private else chat.type
            fields = {"start_param": parameter, "chat_type": chat_type, "chat_instance": str(chat.id)}
        else:
            raise ValueError(f"{button['url']} opens no Mini App of @{self.username}")
        return f"{url}#tgWebAppData={quote(self.init_data(person, **fields), safe='')}"

    def is_ephemeral_command(self, person: Person, chat: Chat, text: str) -> bool:
        """Whether an app sends this to the bot alone. Our menu takes a bare name from every other bot."""
        command = _COMMAND.match(text.strip().lower())
        if not command or command[1] not in (None, self.username.lower()):
            return False
        name = command[0][1:].partition("@")[0]
        return any(
            entry["command"] == name and entry.get("is_ephemeral") for entry in self.menu(person, chat)
        )

    def channel_post(self, chat: Chat, text: str) -> Message:
        """Copy a channel's post into its discussion group. The replies to it are its comments."""
        with self.lock:
            return self.post(chat, CHANNEL_POSTS, None, **_typed(text))

    def say(
        self,
        person: Person,
        chat: Chat,
        text: str,
        topic: int | None = None,
        ephemeral: bool = False,
        anonymous: bool = False,
        reply_to: Message | None = None,
    ) -> Json | None:
        """Speaking in a topic creates it. In a group without topics, `topic` names a post to comment on."""
        with self.lock:
            if not chat.has(person):
                raise ValueError(f"{person.name} is not in {chat.title}")
            if topic and not chat.has_topics:
                post = chat.reachable.get((None, topic))
                if not post or post.sender is not CHANNEL_POSTS:
                    raise ValueError(f"{chat.title} has no topics")
                topic, reply_to = None, reply_to or post
            if topic:
                chat.topics.setdefault(topic, True)
            if chat.is_private:
                chat.members[self.bot.id] = "member"
            sender = ANONYMOUS_ADMIN if anonymous else person
            hidden = ephemeral and self.knows_ephemeral and not (chat.is_private or anonymous)
            receiver = self.bot if hidden else None
            message = self.post(chat, sender, receiver, topic=topic, reply_to=reply_to, **_typed(text))
            return self.update("message", message.json()) if self._bot_hears(message) else None

    def edit(self, message: Message, text: str) -> Json | None:
        with self.lock:
            edited = replace(message, edited=time.time(), **_typed(text))
            message.chat.replace(edited)
            return self.update("edited_message", edited.json()) if self._bot_hears(edited) else None

    def tap(self, person: Person, message: Message, button: Json | str) -> Json | None:
        """Tap a button, or name it by its label. An old `message` gives a stale tap."""
        if isinstance(button, str):
            button = message.button(button)
        if "web_app" in button or start_parameter(button.get("url", ""), self.username, "startapp"):
            return None
        if "url" in button:
            return self.follow(person, button["url"])
        return self.tap_data(person, message, button["callback_data"])

    def tap_data(self, person: Person, message: Message, data: str) -> Json | None:
        """A tap as an altered client could make it: any data, on any message."""
        with self.lock:
            chat = message.chat
            query_id = str(next(self._query_ids))
            self.taps[query_id] = Tap(person, chat, time.time())
            if message.receiver or message.serial in chat.history:
                tapped = chat.history.get(message.serial, message).json()
            else:
                tapped = {"chat": dict(message.address), "message_id": message.id, "date": 0}
            query = {"id": query_id, "from": person.json(), "chat_instance": str(chat.id), "data": data}
            if self.callback_query_mode != "default":
                return self.update("callback_query", {**query, "inline_message_id": str(message.serial)})
            return self.update("callback_query", {**query, "message": tapped})

    def follow(self, person: Person, url: str) -> Json | None:
        parameter = start_parameter(url, self.username)
        if parameter is None:
            raise ValueError(f"{url} is not a deep link to @{self.username}")
        return self.say(person, self.private_chat(person), f"/start {parameter}")

    def delete(self, message: Message) -> None:
        with self.lock:
            message.chat.remove(message)

    def restart_app(self, person: Person) -> None:
        """Their ephemeral messages vanish, and the bot cannot tell: its edits still succeed."""
        with self.lock:
            for chat in self.chats.values():
                for message in [message for message in chat.history.values() if message.viewer == person]:
                    chat.hide(message)

    def add_bot(self, chat: Chat, by: Person | None = None) -> Json | None:
        with self.lock:
            if chat.has(self.bot):
                chat.members[self.bot.id] = "left"
            return self._set_bot_status(chat, "member", by)

    def kick_bot(self, chat: Chat, by: Person | None = None) -> Json | None:
        return self._set_bot_status(chat, "kicked", by)

    def mute_bot(self, chat: Chat, by: Person | None = None) -> Json | None:
        return self._set_bot_status(chat, "restricted", by)

    def unmute_bot(self, chat: Chat, by: Person | None = None) -> Json | None:
        return self._set_bot_status(chat, "member", by)

    def block_bot(self, person: Person) -> Json | None:
        """Until they next write to it."""
        return self._set_bot_status(self.private_chat(person), "kicked", person)

    def make_admin(self, person: Person, chat: Chat) -> Json | None:
        """`person` may be `self.bot`."""
        if person == self.bot:
            return self._set_bot_status(chat, "administrator", None)
        with self.lock:
            chat.members[person.id] = "administrator"
            return None

    def join(self, person: Person, chat: Chat) -> Json | None:
        with self.lock:
            chat.members[person.id] = "member"
            return self._service(chat, person, new_chat_members=[person.json()])

    def leave(self, person: Person, chat: Chat) -> Json | None:
        with self.lock:
            chat.members[person.id] = "left"
            return self._service(chat, person, left_chat_member=person.json())

    def migrate(self, chat: Chat) -> list[Json]:
        """Make a basic group a supergroup. `chat` takes the new id, and its message ids start again."""
        with self.lock:
            if chat.type != "group":
                raise ValueError(f"{chat.title} is not a basic group")
            owner, old_id, new_id = self._owner(chat), chat.id, _SUPERGROUP_IDS - next(self._ids)
            farewell = self._service(chat, owner, migrate_to_chat_id=new_id)
            chat.id, chat.type, chat.last_id = new_id, "supergroup", 0
            chat.reachable.clear()
            self.chats[new_id] = chat
            welcome = self._service(chat, owner, migrate_from_chat_id=old_id)
            return [update for update in (farewell, welcome) if update]

    def _bot_hears(self, message: Message) -> bool:
        chat = message.chat
        if not chat.has(self.bot):
            return False
        if chat.is_private or message.receiver or chat.is_admin(self.bot) or not self.privacy:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        command = _COMMAND.match(message.text)
        if command and command[1]:
            return command[1].lower() == self.username.lower()
        return command is not None and not chat.other_bot_spoke_last

    def _owner(self, chat: Chat) -> Person:
        return self.people[next(iter(chat.members))]

    def _set_bot_status(self, chat: Chat, status: str, by: Person | None) -> Json | None:
        with self.lock:
            change = {
                "chat": chat.json(),
                "from": (by or self._owner(chat)).json(),
                "date": int(time.time()),
                "old_chat_member": chat_member(self.bot, chat.members.get(self.bot.id, "left")),
                "new_chat_member": chat_member(self.bot, status),
            }
            chat.members[self.bot.id] = status
            return self.update("my_chat_member", change)

    def _service(self, chat: Chat, sender: Person, **news: object) -> Json | None:
        message = {"message_id": self.next_id(chat), "from": sender.json(), "chat": chat.json(), **news}
        return self.update("message", {**message, "date": int(time.time())}) if chat.has(self.bot) else None


def _typed(text: str) -> Json:
    text = text.strip()
    command = _COMMAND.match(text)
    entities = [{"type": "bot_command", "offset": 0, "length": command.end()}] if command else []
    return {"text": text, "html": html.escape(text, quote=False), "entities": entities}
