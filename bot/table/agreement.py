"""Ending a knock-out early, once all the people who are still in it, or may rejoin it, agree."""

from bot.table.evening import deals_finished, finish_match
from bot.table.events import AgreementRefused
from bot.table.intents import Draft, Intent
from bot.table.knockouts import may_rejoin
from bot.table.refusals import Code, Refusal
from bot.table.state import Seat, Table


def have_a_say(table: Table) -> list[Seat]:
    """Nobody has, until there are totals to be placed by."""
    is_open = table.venue.takes_friends and deals_finished(table) and table.match_rules.counts_against
    return [seat for seat in table.still_in if seat.is_taken] + may_rejoin(table) if is_open else []


def have_agreed(table: Table) -> list[Seat]:
    agreed = table.match.agreed if table.match else []
    return [seat for seat in have_a_say(table) if seat.id in agreed] if agreed else []


def yet_to_agree(table: Table) -> list[Seat]:
    """Nobody, until somebody has proposed it."""
    agreed = have_agreed(table)
    return [seat for seat in have_a_say(table) if seat not in agreed] if agreed else []


def finish_if_agreed(draft: Draft) -> None:
    if have_agreed(draft.table) and not yet_to_agree(draft.table):
        finish_match(draft, by="")


class AgreeToEnd(Intent):
    """Agree to end the knock-out on its present totals, or refuse to."""

    deals: int
    """How many were finished when the sender saw the totals."""
    agrees: bool = True

    def apply(self, draft: Draft) -> None:
        table, person = draft.table, self.by.id
        if not table.match or self.deals != deals_finished(table):
            raise Refusal(Code.MOVED_ON)
        if all(seat.id != person for seat in have_a_say(table)):
            raise Refusal(Code.HAS_NO_SAY)
        others = {seat.id: seat.name for seat in have_agreed(table) if seat.id != person}
        table.match.agreed = [*others, person] if self.agrees else []
        if others and not self.agrees:
            draft.events.append(AgreementRefused(others))
