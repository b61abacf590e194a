"""A filed deal as the text file that `thirteen verify` reads."""

from bot.chat.actions.moment import TextFile
from bot.chat.names import COMPUTERS
from bot.chat.words import _, code
from bot.standings.book import Book
from bot.standings.results import DealRecord
from engine import GAMES


def record_file(deal: DealRecord, stamp: int, book: Book) -> TextFile:
    from engine import record  # only this button pays for the import

    names = {member.number: member.name for member in book.members}
    names |= {-number: name for number, name in enumerate(COMPUTERS, 1)}
    played = record.record_of(
        game=deal.game,
        preset=deal.preset,
        rules=GAMES[deal.game].load_rules(record.version1_rules(deal.game, deal.preset, deal.switches)),
        seats=len(deal.seats),
        opening=deal.opening,
        seed=bytes.fromhex(deal.seed),
        taps=deal.taps,
        moves=deal.moves,
    )
    name = f"{deal.game}-{stamp}.txt"
    text = record.write(played, names=[names.get(seat, "?") for seat in deal.seats])
    return TextFile(
        name, text, _("Check this deal with {command}").format(command=code(f"thirteen verify {name}"))
    )
