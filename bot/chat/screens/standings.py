"""The pages that `/top` and `/stats` show."""

from collections.abc import Iterable, Sequence

from bot.chat.screen import PublicScreen
from bot.standings.book import Book, Member, Tally, month_of, together
from bot.table.names import distinct
from bot.words.games import WORDS
from bot.words.games.cards import faces
from bot.words.names import written
from bot.words.text import _, bold, code, dotted, lines, paragraphs, pgettext, signed
from engine.cards import parse_cards
from engine.game import Feats

RANKS_SHOWN = 8


def top_page(book: Book, now: float, utc_offset: int = 0) -> PublicScreen:
    sections = []
    for game, words in WORDS.items():
        careers = [(member, member.games[game]) for member in book.members if game in member.games]
        month = _ranking((member, career.this_month) for member, career in careers)
        if ever := _ranking((member, career.all_time) for member, career in careers):
            if not month or book.month < month_of(now, utc_offset):
                month = _("No matches yet.")
            title = bold(words.title())
            sections += [
                lines(dotted(title, _("this month")), month),
                lines(dotted(title, _("all time")), ever),
            ]
    return PublicScreen(paragraphs(*sections) or _("No match between people has been finished here yet."))


def _ranking(tallies: Iterable[tuple[Member, Tally]]) -> str:
    ranked = sorted((pair for pair in tallies if pair[1].played), key=lambda pair: -pair[1].rating)
    shown: list[str] = []
    rows = []
    for rank, (member, tally) in enumerate(ranked[:RANKS_SHOWN], 1):
        shown.append(distinct(member.name, shown))
        won = _("won {won} of {played}").format(won=tally.won, played=tally.played)
        rows.append(dotted(f"{rank}. {written(shown[-1])}", bold(str(tally.rating)), won))
    return lines(*rows)


def stats_page(name: str, memberships: Sequence[Member]) -> PublicScreen:
    """One person's record, added up over the chats given."""
    sections = []
    for game, words in WORDS.items():
        careers = [member.games[game] for member in memberships if game in member.games]
        for kind, tallies in (
            (_("with people"), [career.all_time for career in careers]),
            (pgettext("matches played", "alone"), [career.alone for career in careers]),
        ):
            if any(tally.played for tally in tallies):
                sections.append(lines(dotted(bold(words.title()), kind), *_figures(tallies)))
    erase = _("To erase your records in every chat, send {command}.").format(command=code("/forget"))
    body = paragraphs(*sections) or _("No finished match yet.")
    return PublicScreen(paragraphs(bold(written(name)), body, erase))


def _figures(tallies: Sequence[Tally]) -> list[str]:
    feats = Feats()
    for tally in tallies:
        feats = together(feats, tally.feats)
    record = _("Played {played} · won {won} · streak {streak}").format(
        played=sum(tally.played for tally in tallies),
        won=sum(tally.won for tally in tallies),
        streak=max(tally.streak for tally in tallies),
    )
    best = faces(parse_cards(feats.cards)) if feats.points is None else signed(feats.points)
    return [
        record,
        _("Bombs: {n}").format(n=feats.bombs) if feats.bombs else "",
        _("Best hand: {best}").format(best=best) if best else "",
    ]
