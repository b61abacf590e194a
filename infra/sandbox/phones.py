"""Keeps the people on the sandbox page, and gives what each one's phone shows as JSON."""

import secrets

from infra.sandbox.model import Chat, Json, Message, Person
from infra.sandbox.telegram import LocalTelegram

NAMES = ("An", "Binh", "Chi", "Dev", "Esha", "Farah", "Giang", "Hari")
LANGUAGES = {"en": "English", "vi": "Tiếng Việt", "hi": "हिन्दी"}
FIRST_PEOPLE = 4
MOST_MESSAGES_SHOWN = 100


class Phones:
    """Keeps the sandbox's one group and its people, each of whom has a phone on the page."""

    def __init__(self, telegram: LocalTelegram) -> None:
        self.telegram = telegram
        self.people = [telegram.person(name) for name in NAMES[:FIRST_PEOPLE]]
        self.group = telegram.group("Card night", self.people)
        self._run = secrets.token_hex(4)
        self._anyone_spoke = False

    @property
    def revision(self) -> int:
        """Grows whenever a phone may look different."""
        with self.telegram.lock:
            return len(self.people) + sum(chat.revision for chat in self.telegram.chats.values())

    def chats(self, person: Person) -> dict[str, Chat]:
        return {"group": self.group, "private": self.telegram.private_chat(person)}

    def add_person(self) -> Json | None:
        if len(self.people) == len(NAMES):
            raise ValueError("the group is full")
        self.people.append(self.telegram.person(NAMES[len(self.people)]))
        return self.telegram.join(self.people[-1], self.group)

    def promote_bot(self) -> Json | None:
        self.group.revision += 1
        return self.telegram.make_admin(self.telegram.bot, self.group)

    def set_language(self, person: Person, language: str) -> None:
        if language not in LANGUAGES:
            raise ValueError(f"the app has no language {language!r}")
        self.people[self.people.index(person)] = self.telegram.set_language(person, language)

    def seen(self, person: Person, chat: str) -> dict[int, Message]:
        """By serial."""
        return {
            message.serial: message for message in self.telegram.seen_by(person, self.chats(person)[chat])
        }

    def say(self, person: Person, chat: Chat, text: str) -> Json | None:
        """As an app would: a command that its menu marks ephemeral is sent that way."""
        ephemeral = self.telegram.is_ephemeral_command(person, chat, text)
        self._anyone_spoke = True
        return self.telegram.say(person, chat, text, ephemeral=ephemeral)

    def snapshot(self) -> Json:
        telegram = self.telegram
        with telegram.lock:
            return {
                "run": self._run,
                "revision": self.revision,
                "fresh": not self._anyone_spoke,
                "full": len(self.people) == len(NAMES),
                "group": self.group.title,
                "languages": LANGUAGES,
                "bot": {
                    "name": telegram.bot.name,
                    "username": telegram.username,
                    "isAdmin": self.group.is_admin(telegram.bot),
                    "description": telegram.descriptions.get("", ""),
                },
                "people": [self._phone(person) for person in self.people],
            }

    def _phone(self, person: Person) -> Json:
        chats = {
            name: {
                "menu": self.telegram.menu(person, chat),
                "pinned": max(chat.pinned, default=None),
                "messages": [*map(_bubble, self.telegram.seen_by(person, chat)[-MOST_MESSAGES_SHOWN:])],
            }
            for name, chat in self.chats(person).items()
        }
        return {
            "id": person.id,
            "name": person.name,
            "language": person.language,
            "chats": chats,
            "menuButton": self.telegram.menu_button(person),
        }


def _bubble(message: Message) -> Json:
    file = message.file
    return {
        "serial": message.serial,
        "sender": {"id": message.sender.id, "name": message.sender.name, "bot": message.from_bot},
        "date": message.date,
        "text": message.text,
        "entities": message.entities,
        "buttons": message.buttons,
        "file": file and {"name": file.name, "bytes": len(file.content), "size": file.size},
        "service": message.pins is not None,
        "sound": message.has_sound,
        "ephemeral": message.receiver is not None,
    }
