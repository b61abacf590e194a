"""Keeps what a review found, so that it is worked out once for each seat of a deal."""

import time
from collections.abc import Callable

from bot.app.documents import Document, chat_key
from bot.app.ports import Store
from bot.structs import Mutable, Secret
from bot.table.ids import TableId
from engine.review import Review

CLAIM_SECONDS = 10
"""Long enough for the slowest review, and short enough that whoever waits it out still has time for one."""
POLL_SECONDS = 0.25


class StoredReview(Secret, Mutable):
    """One seat's review, in no language. It holds no name and no hand."""

    found: Review | None = None
    claimed_until: float = 0
    """Until then another invocation is working it out."""

    def claim(self) -> bool:
        is_free = not self.found and self.claimed_until <= time.time()
        if is_free:
            self.claimed_until = time.time() + CLAIM_SECONDS
        return is_free


class ReviewDocument(Document[StoredReview]):
    """The item for one seat of one deal."""

    def __init__(self, store: Store, table: TableId, deal: int, seat: int, expires: int) -> None:
        super().__init__(store, chat_key(table.chat, f"review#{table.suffix}#{deal}#{seat}"), StoredReview)
        self._expires = expires

    def expiry(self, value: StoredReview, now: float) -> int:
        return self._expires

    def once(self, work_out: Callable[[], Review]) -> Review:
        """The stored review. The first to ask works it out, and any other waits for that."""
        for _poll in range(int(CLAIM_SECONDS / POLL_SECONDS)):
            updated = self.update_if_readable(StoredReview.claim)
            if not updated or updated.answer:
                break
            if updated.value.found:
                return updated.value.found
            time.sleep(POLL_SECONDS)
        found = None

        def release(stored: StoredReview) -> None:
            stored.found, stored.claimed_until = stored.found or found, 0

        try:
            found = work_out()
        finally:
            self.update_if_readable(release)
        return found
