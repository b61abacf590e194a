"""What is kept about one person, across chats."""

from dataclasses import dataclass, field

MOST_CHATS = 500


@dataclass
class Profile:
    """A person's chosen language, and the chats where they have played."""

    language: str = ""
    """Chosen with /language in the private chat."""
    chats: list[int] = field(default_factory=list)
    """Wherever something may be stored about them, so that /forget needs no scan. The latest is last."""

    def note_chat(self, home: int) -> None:
        self.chats = [*(chat for chat in self.chats if chat != home), home][-MOST_CHATS:]
