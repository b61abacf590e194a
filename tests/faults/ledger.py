"""An independent account of the moves: who asked for which, what they were told, and what was stored."""

import re

from greenlet import getcurrent

from bot.chat.buttons import Press, Verb, move_text
from bot.table import clock

_CONFIRMED = re.compile(r"You (played|passed|drew|discarded|declared|rolled|laid|gave|took|swapped)")


def move_press(update):
    press = Press.parse(update.get("callback_query", {}).get("data", ""))
    return press if press and press.verb is Verb.MOVE else None


class Ledger:
    def __init__(self, room):
        self.room = room
        self.problems = []
        self.made_by = {}
        """For each stamp, the tap whose move was stored."""
        self.taps = []
        self._table = None

    def note_write(self):
        """Problems are kept, not raised, or the bot would take them for faults of its own."""
        before, after = self._table, self.room.stored()
        self._table = after
        if not before or not before.deal:
            return
        if after.counter < before.counter:
            self.problems.append("the table went back in time")
        elif after.deal and after.deal.stamp == before.deal.stamp:
            made = before.deal.moves
            if after.deal.moves[: len(made)] != made:
                self.problems.append("a stored move was lost")
            elif after.deal.moves != made and before.mover.plays_in_person:
                self._account_for(before, after.deal.moves[len(made)])

    def _account_for(self, table, move):
        has_no_other = [str(each) for each in table.view(table.mover).moves] == ["pass"]
        if has_no_other and table.mover.id in self._table.auto_passers:
            return
        update = getcurrent().parcel
        press = move_press(update) if isinstance(update, dict) else None
        if (
            press
            and press.stamp == table.counter
            and update["callback_query"]["from"]["id"] == table.mover.id
        ):
            asked = table.game.parse_move(move_text(press.detail, table.view(table.mover).hand))
            if str(asked) == move and press.stamp not in self.made_by:
                self.made_by[press.stamp] = update["update_id"]
                return
        if self.room.now < table.clock.turn.began + clock.TURN_SECONDS[table.choices.pace]:
            self.problems.append(f"nobody asked for {move}")

    def check(self):
        assert self.problems == [], self.problems
        for update in self.taps:
            answer = self.room.telegram.answer_to(update["callback_query"]["id"])
            if answer and _CONFIRMED.match(answer.text):
                assert self.made_by.get(move_press(update).stamp) == update["update_id"], (
                    "a confirmed move is not stored"
                )
