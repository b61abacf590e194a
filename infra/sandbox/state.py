"""Holds the local Telegram's chats and settings, and applies its rate limits."""

import itertools
import math
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from infra.sandbox.errors import bad_request, forbidden, too_many_requests
from infra.sandbox.model import Chat, Json, Message, Person, Tap

GROUP_LIMIT = 20

_MEMBER_FLAGS = {
    "creator": "is_anonymous",
    "administrator": """can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats
        can_restrict_members can_promote_members can_change_info can_invite_users can_post_stories
        can_edit_stories can_delete_stories can_send_welcome_messages""",
    "restricted": """can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos
        can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages
        can_add_web_page_previews can_react_to_messages can_edit_tag can_change_info can_invite_users
        can_pin_messages can_manage_topics""",
}


def chat_member(person: Person, status: str) -> Json:
    member: Json = {"status": status, "user": person.json()}
    member.update(dict.fromkeys(_MEMBER_FLAGS.get(status, "").split(), False))
    if status in ("restricted", "kicked"):
        member["until_date"] = 0
    if status == "restricted":
        member["is_member"] = True
    return member


class TelegramState:
    """Holds all that the local Telegram knows, and the settings that say how strict it is."""

    def __init__(self, token: str, username: str) -> None:
        self.token = token
        self.username = username
        self.bot = Person(int(token.partition(":")[0]), "Thirteen", username=username, is_bot=True)

        self.group_limit: int | None = GROUP_LIMIT
        """Sends and edits in one group in a sliding minute."""
        self.chat_limit: int | None = None
        """Sends and edits in one chat in a sliding second."""
        self.overall_limit: int | None = None
        """Sends and edits in all chats in a sliding second."""
        self.ephemerals_count = True
        """Whether ephemeral messages count toward those limits."""
        self.late_edit_after: float | None = None
        """The age in seconds beyond which an ephemeral message cannot be edited."""
        self.knows_ephemeral = True
        """False plays an old server, which makes an ephemeral message public."""
        self.knows_settings = True
        """False plays a server older than Bot API 10.5, which has no setMySettings."""
        self.callback_query_mode = "default"
        """In any other mode, a tap arrives without its message."""
        self.privacy = True
        self.main_web_app = ""
        """The address of the Main Mini App, which an owner gives to @BotFather."""

        self.lock = threading.RLock()
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}
        """A migrated group is here under both of its ids."""
        self.taps: dict[str, Tap] = {}
        self.commands: dict[tuple[str, str], list[Json]] = {}
        """By scope and language."""
        self.menu_buttons: dict[int | None, Json] = {}
        """By private chat. The one under None is for all the rest."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.webhook_url = ""
        self.webhook_secret = ""
        self.allowed_updates: list[str] = []
        self.pending: list[Json] = []
        """Updates that wait for getUpdates."""
        self.tell_bot: Callable[[Json], object] = lambda update: self.pending.append(update)
        """Takes each update that comes of the bot's own call."""
        self._update_ids = itertools.count(500_001)
        self._serials = itertools.count(1)
        self._recent: defaultdict[tuple[int | None, int], deque[float]] = defaultdict(deque)

    def update(self, kind: str, content: Json) -> Json | None:
        """None if the bot has not asked for updates of this kind."""
        if self.allowed_updates and kind not in self.allowed_updates:
            return None
        return {"update_id": next(self._update_ids), kind: content}

    def post(self, chat: Chat, sender: Person, receiver: Person | None, **fields: Any) -> Message:
        viewer = sender if receiver == self.bot else receiver
        if (parent := fields.get("reply_to")) and chat.type == "supergroup":
            fields["thread"] = parent.thread or parent.id
        message = Message(
            serial=next(self._serials),
            id=self.next_id(chat, viewer),
            chat=chat,
            address=chat.json(),
            sender=sender,
            receiver=receiver,
            date=time.time(),
            **fields,
        )
        chat.add(message)
        return message

    def next_id(self, chat: Chat, viewer: Person | None = None) -> int:
        """Only a supergroup counts its own messages. The bot's other chats share one count."""
        if viewer:
            return next(id for id in itertools.count(1) if (viewer.id, id) not in chat.reachable)
        shared = (other for other in self.chats.values() if other.type != "supergroup")
        chat.last_id = 1 + max(each.last_id for each in ([chat] if chat.type == "supergroup" else shared))
        return chat.last_id

    def find_chat(self, params: Json, *, missing: str | None = None) -> Chat:
        """The chat that a call names, if the bot may act there.

        A call about an old message gives `missing`, its complaint when migration took that message away.
        """
        chat_id = params.get("chat_id")
        if not chat_id:
            raise bad_request("chat_id is empty")
        chat = self.chats.get(chat_id) if isinstance(chat_id, int) else None
        if chat is None:
            raise bad_request("chat not found")
        if chat.id != chat_id:
            if missing:
                raise bad_request(missing)
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.id)
        if chat.has(self.bot):
            return chat
        kicked = chat.members.get(self.bot.id) == "kicked"
        if chat.is_private:
            raise forbidden(
                "bot was blocked by the user" if kicked else "bot can't initiate conversation with a user"
            )
        raise forbidden(f"bot {'was kicked from' if kicked else 'is not a member of'} the {chat.type} chat")

    def count_against_limits(self, chat: Chat, *, ephemeral: bool = False, is_new: bool = False) -> None:
        """Count one send or edit, or refuse it with 429. A refused call is not counted."""
        if ephemeral and not self.ephemerals_count:
            return
        now = time.time()
        wait = chat.last_sent + chat.slow_mode - now
        if is_new and not chat.is_admin(self.bot) and chat.slow_mode and wait > 0:
            raise too_many_requests(math.ceil(wait))
        windows = []
        for chat_id, seconds, limit in (
            (chat.id, 60, None if chat.is_private else self.group_limit),
            (chat.id, 1, self.chat_limit),
            (None, 1, self.overall_limit),
        ):
            if limit is None:
                continue
            recent = self._recent[chat_id, seconds]
            while recent and recent[0] <= now - seconds:
                recent.popleft()
            if len(recent) >= limit:
                raise too_many_requests(math.ceil(recent[-limit] + seconds - now) if limit else seconds)
            windows.append(recent)
        for recent in windows:
            recent.append(now)
        if is_new:
            chat.last_sent = now
