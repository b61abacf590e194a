"""Words the parts of a deal's result that all games share."""

from collections.abc import Sequence

from bot.games import WORDS
from bot.table.deal import MadeBy
from bot.table.events import DealEnded
from bot.table.knockouts import rejoin_total, rejoined, shut_out
from bot.table.state import FinalScore, Seat, Table, Wins, sole_winner
from bot.text import _, bold, count_deals, dotted, lines, paragraphs, pgettext
from bot.words.kinds import kind_words
from bot.words.names import label, written
from bot.words.presets import preset_name
from engine import GAMES

MOST_TIED_NAMED = 8


def rejoining(table: Table) -> str:
    """It follows the table, so it goes from the result when the next deal shows the new totals."""
    words, told = WORDS[table.game.name], []
    for seat in table.seats:
        if seat in rejoined(table):
            told.append((_("{name} has rejoined, on {total}."), label(seat), seat.points))
        elif seat.is_taken and (total := rejoin_total(table, seat)) is not None:
            told.append((_("{name} may rejoin before the next deal, on {total}."), label(seat), total))
    news = (text.format(name=name, total=words.total(table.rules, n)) for text, name, n in told)
    return lines(*news, *dict.fromkeys(_why_no_rejoining(table, seat) for seat in shut_out(table)))


def _why_no_rejoining(table: Table, seat: Seat) -> str:
    if seat.rejoined_after:
        return _("{name} has rejoined once already, and cannot again.").format(name=label(seat))
    return WORDS[table.game.name].why_no_rejoining(table.rules)


def played_for(ended: DealEnded) -> str:
    """Whose last move was not their own. A hand tells of that, but there is no hand after the deal."""
    texts = {
        MadeBy.CLOCK: _("⌛ Out of time, so I made their last move: {names}"),
        MadeBy.COMPUTER: _("🤖 A computer finished the deal for {names}."),
    }
    return lines(
        *(
            text.format(names=", ".join(map(label, seats)))
            for by, text in texts.items()
            if (seats := ended.finished_by(by))
        )
    )


def gone(seat: Seat) -> str:
    return pgettext("a player has", "left") * seat.has_left


def match_news(ended: DealEnded) -> str:
    """The match's final places; or who is out of it, and why it goes on if it should have ended."""
    follows = kind_words(ended.match.kind).what_follows(bool(ended.final_places))
    if ended.final_places:
        return paragraphs("" if ended.is_whole_match else _match_places(ended, ended.final_places), follows)
    if follows or ended.match.kind.runs_until_stopped:
        return follows
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    rules, names = deal.state.rules, list(map(label, ended.seats))
    return paragraphs(
        _knocked_out(ended) * deal.game.match_rules(rules).counts_against,
        WORDS[deal.game_name].match_note(rules, totals, deal.number, names),
    )


def _knocked_out(ended: DealEnded) -> str:
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    staying = deal.game.match_rules(deal.state.rules).seats_in(totals, deal.number)
    over = (ended.seats[number] for number in ended.match.seat_map if number not in staying)
    out = [label(seat) for seat in over if seat.rejoined_after != deal.number]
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


def tournament_cancelled() -> str:
    return _("The tournament has been cancelled.")


def final_heading(final: FinalScore) -> str:
    return dotted(preset_name(GAMES[final.game], final.preset), count_deals(final.deals))


def why_finished(final: FinalScore) -> str:
    if final.agreed_places:
        return _("The players agreed to end the pool.")
    if final.ended_by is None:
        return _("Nobody played for six hours, so the match is over.")
    return ended_the_game(final.ended_by, by_admin=False)


def headline(ended: DealEnded) -> str:
    if absent := ended.absent_winner:
        return bold(_("🏆 A computer wins for {name}").format(name=label(absent)))
    if ended.final_places:
        return crown(ended.seats, ended.final_places)
    winner = sole_winner(ended.players, ended.places)
    if winner and winner in ended.finished_by(MadeBy.COMPUTER):
        return bold(_("A computer takes the deal for {name}").format(name=label(winner)))
    return bold(
        _("{name} takes the deal").format(name=label(winner)) if winner else _("Nobody wins this deal")
    )


def wins_tonight(evening: Sequence[Wins]) -> str:
    if not any(wins.count for wins in evening):
        return ""
    tally = sorted(evening, key=lambda wins: -wins.count)
    return _("Wins tonight: {tally}").format(
        tally=dotted(*(f"{label(wins)}\u00a0{wins.count}" for wins in tally))
    )


def upshot(ended: DealEnded) -> str:
    return kind_words(ended.match.kind).upshot(ended.match.deal)
