"""The Record button, which sends a finished deal as the text that `thirteen verify` reads."""

import time
from collections.abc import Sequence

from bot.app.app import App
from bot.app.declarations import on_button
from bot.app.events import DealRecord
from bot.app.requests import beside_table
from bot.chat.buttons import Verb
from bot.chat.inputs import Tap
from bot.chat.reply import Reply, TextFile, UnknownButton, no_record
from bot.table.ids import TableId, is_private
from bot.table.state import Seat
from bot.table.venues import venue_of
from bot.text import _, code
from engine import GAMES


@on_button(Verb.RECORD)
@beside_table
def send_record(app: App, tap: Tap, table: TableId) -> Reply:
    version, stored = tap.press.version, app.table(table).find()
    is_private_copy = venue_of(table).has_copies and is_private(tap.chat)
    if not is_private_copy and tap.chat not in (table.chat, stored and stored.chat.id):
        raise UnknownButton
    if not (record := app.record(table, version).find()):
        return no_record()
    if time.time() < record.secret_until:
        return Reply(
            _("Others may still play these cards, so the record comes after midnight UTC."), alert=True
        )
    seats = app.standings(table.chat).seats_of(record)
    # One person's tables by link are for different friends, who get only the deals that they were at.
    is_there = stored and stored.table.has_person(tap.sender.id) and version > stored.table.lobby.version
    if is_private_copy and not is_there and all(seat.id != tap.sender.id for seat in seats):
        return no_record()
    return Reply(
        file=record_file(record, version, seats),
        if_unsent=_("I could not send the file. Does this chat allow files?"),
    )


def record_file(deal: DealRecord, version: int, seats: Sequence[Seat]) -> TextFile:
    from engine import record  # only this button pays for the import

    played = record.record_of(
        game=deal.game,
        preset=deal.preset,
        rules=GAMES[deal.game].load_rules(deal.rules),
        seats=len(deal.seats),
        opening=deal.opening,
        seed=bytes.fromhex(deal.seed),
        taps=deal.taps,
        moves=deal.moves,
    )
    name = f"{deal.game}-{version}.txt"
    text = record.write(played, names=[seat.name for seat in seats])
    return TextFile(
        name, text, _("Check this deal with {command}").format(command=code(f"thirteen verify {name}"))
    )
