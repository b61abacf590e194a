"""Words the parts of a deal's result that all games share."""

from collections.abc import Callable, Sequence

from bot.table.daily import finish_of
from bot.table.deal import MadeBy
from bot.table.events import DealEnded
from bot.table.knockouts import rejoin_total, rejoined
from bot.table.state import DailyResult, FinalScore, Seat, Table, Wins, sole_winner
from bot.words.coaching import lesson_learnt
from bot.words.daily import daily_result
from bot.words.games import WORDS
from bot.words.names import label, written
from bot.words.presets import preset_name
from bot.words.text import _, bold, count_deals, dotted, lines, paragraphs, pgettext
from engine import GAMES

MOST_TIED_NAMED = 8


def rejoining(table: Table, called: Callable[[Seat], str] = label) -> str:
    """It follows the table, so it goes from the result when the next deal shows the new totals."""
    words, told = WORDS[table.game.name], []
    for seat in table.seats:
        if seat in rejoined(table):
            told.append((_("{name} has rejoined, on {total}."), label(seat), seat.points))
        elif seat.is_taken and (total := rejoin_total(table, seat)) is not None:
            told.append((_("{name} may rejoin before the next deal, on {total}."), called(seat), total))
    return lines(*(text.format(name=name, total=words.total(table.rules, n)) for text, name, n in told))


def timed_out(ended: DealEnded) -> str:
    """A hand tells of a time-out until its owner's next move, but there is no hand after the deal."""
    last = {played.seat: played.by for played in ended.match.deal.history}
    names = ", ".join(label(ended.seats[seat]) for seat, by in last.items() if by is MadeBy.CLOCK)
    return _("⌛ Out of time, so I made their last move: {names}").format(names=names) if names else ""


def gone(seat: Seat) -> str:
    return pgettext("a player has", "left") * seat.has_left


def match_news(ended: DealEnded) -> str:
    """The match's final places; or who is out of it, and why it goes on if it should have ended."""
    if ended.final_places:
        return "" if ended.is_whole_match else _match_places(ended, ended.final_places)
    if ended.match.is_endless:
        return ""
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    rules, names = deal.state.rules, list(map(label, ended.seats))
    return paragraphs(
        _knocked_out(ended) * deal.game.match_rules(rules).counts_against,
        WORDS[deal.game_name].match_note(rules, totals, deal.number, names),
    )


def _knocked_out(ended: DealEnded) -> str:
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    staying = deal.game.match_rules(deal.state.rules).seats_in(totals, deal.number)
    out = [label(ended.seats[seat]) for seat in ended.match.seat_map if seat not in staying]
    return _("Out of the match: {names}").format(names=", ".join(out)) if out else ""


def _match_places(ended: DealEnded, places: Sequence[int]) -> str:
    words, rules = WORDS[ended.match.deal.game_name], ended.match.deal.state.rules
    ranked = sorted(zip(places, ended.seats, strict=True), key=lambda pair: pair[0])
    rows = (
        dotted(f"{place}. {bold(label(seat))}", words.total(rules, seat.points), gone(seat))
        for place, seat in ranked
    )
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    match_rules = deal.game.match_rules(rules)
    is_cut_short = match_rules.counts_against and len(match_rules.seats_in(totals, deal.number)) > 1
    why = _("Only computers are still in, so it ends here.") * is_cut_short
    return lines(bold(_("The match")), why, *rows)


def crown(seats: Sequence[Seat], places: Sequence[int]) -> str:
    first = [label(seat) for seat, place in zip(seats, places, strict=True) if place == 1]
    if len(first) == 1:
        return bold(_("🏆 {name} wins").format(name=first[0]))
    is_tie = 1 < len(first) < len(seats) and len(first) <= MOST_TIED_NAMED
    return bold(_("A tie for first: {names}").format(names=", ".join(first)) if is_tie else _("Nobody wins"))


def ended_the_game(name: str, by_admin: bool) -> str:
    who = written(name) or (_("An admin") if by_admin else pgettext("in place of a name", "Somebody"))
    return _("{name} ended the game.").format(name=who)


def final_heading(final: FinalScore) -> str:
    return dotted(preset_name(GAMES[final.game], final.preset), count_deals(final.deals))


def why_finished(final: FinalScore) -> str:
    if final.ended_by is None:
        return _("Nobody played for six hours, so the match is over.")
    return ended_the_game(final.ended_by, by_admin=False)


def headline(ended: DealEnded) -> str:
    if ended.final_places:
        return crown(ended.seats, ended.final_places)
    winner = sole_winner(ended.players, ended.places)
    return bold(
        _("{name} takes the deal").format(name=label(winner)) if winner else _("Nobody wins this deal")
    )


def upshot(ended: DealEnded) -> str:
    """What a lesson or a deal of the day came to. Other deals have none."""
    match = ended.match
    if match.lesson:
        return lesson_learnt()
    return daily_result(DailyResult(match.daily, finish_of(match.deal))) if match.daily else ""


def wins_tonight(evening: Sequence[Wins]) -> str:
    if not any(wins.count for wins in evening):
        return ""
    tally = sorted(evening, key=lambda wins: -wins.count)
    return _("Wins tonight: {tally}").format(
        tally=dotted(*(f"{label(wins)}\u00a0{wins.count}" for wins in tally))
    )


def rematch_label(table: Table) -> str:
    return _("Rematch, with new cards") if table.daily else pgettext("button", "Rematch")
