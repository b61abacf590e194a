"""The messages that stay in the chat: a deal's result, the end of a game, and the call to a new table."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb
from bot.chat.games import SCREENS
from bot.chat.names import label, mention, written
from bot.chat.screen import Button, PublicScreen, Style, button, button_rows
from bot.chat.screens.lobby import fairness
from bot.chat.screens.table import heading, leave_button
from bot.chat.state import ChatState, Invitation, Notice, Worded
from bot.chat.words import (
    _,
    bold,
    dotted,
    lines,
    paragraphs,
    pgettext,
    signed,
)
from bot.standings.results import MOST_UNFILED
from bot.table.deal import MadeBy
from bot.table.events import DealEnded, EveryoneLeft, GameEnded, Removed
from bot.table.knockouts import rejoin_total, rejoined
from bot.table.state import Phase, Seat, Table, Wins, sole_winner


def notice_screen(chat: ChatState, notice: Notice) -> PublicScreen:
    def stamped(text: str, verb: Verb, stamp: int, style: Style = "") -> Button:
        return Button(text, str(Press(chat.table_id, verb, stamp)), style=style)

    record = [stamped(pgettext("button", "Record"), Verb.RECORD, notice.deal)] if notice.deal else []
    if notice is not chat.live_result:
        return PublicScreen(notice_text(notice), button_rows(*record))
    text = paragraphs(notice_text(notice), _rejoining(chat.table), _uncounted(chat))
    # The way on is in the last row, where a double tap that ended the deal cannot be: that is always cards.
    if chat.table.phase is Phase.OVER:
        rematch = stamped(pgettext("button", "Rematch"), Verb.REMATCH, notice.stamp, "success")
        return PublicScreen(text, [[rematch, *record]])
    join = [] if chat.is_private else [button(chat, pgettext("button", "Join"), Verb.JOIN)]
    next_deal = stamped(_("Next deal"), Verb.NEXT_DEAL, notice.stamp, "success")
    may_rejoin = any(
        seat.is_taken and rejoin_total(chat.table, seat) is not None for seat in chat.table.seats
    )
    rejoin = (
        [[button(chat, pgettext("button", "Rejoin"), Verb.REJOIN, style="primary")]] if may_rejoin else []
    )
    return PublicScreen(text, [*rejoin, *button_rows(*join, *record, *leave_button(chat)), [next_deal]])


def _rejoining(table: Table) -> str:
    """It follows the table, so it goes from the result when the next deal shows the new totals."""
    screens, told = SCREENS[table.game.name], []
    for seat in table.seats:
        if seat in rejoined(table):
            told.append((_("{name} has rejoined, on {total}."), seat, seat.points))
        elif seat.is_taken and (total := rejoin_total(table, seat)) is not None:
            told.append((_("{name} may rejoin before the next deal, on {total}."), seat, total))
    return lines(
        *(text.format(name=label(seat), total=screens.total(table.rules, n)) for text, seat, n in told)
    )


def _uncounted(chat: ChatState) -> str:
    if not chat.book_is_unreadable:
        return ""
    if len(chat.unfiled) >= MOST_UNFILED:
        text = _("⚠️ I cannot read the standings. I keep the last {n} results, and older ones are being lost.")
    else:
        text = _("⚠️ I cannot read the standings, so this result is not counted yet. I keep the last {n}.")
    way_out = _("Send {command} to start afresh.").format(command="/stats" if chat.is_private else "/top")
    return f"{text.format(n=MOST_UNFILED)} {way_out}"


def notice_text(notice: Notice) -> str:
    match notice.subject:
        case DealEnded() as ended:
            return _result(ended)
        case GameEnded(name=name, by_admin=by_admin, seats=seats):
            who = written(name) or (_("An admin") if by_admin else pgettext("in place of a name", "Somebody"))
            totals = dotted(*(f"{label(seat)} {signed(seat.points)}" for seat in seats))
            scored = any(seat.points for seat in seats)
            return lines(_("{name} ended the game.").format(name=who), totals * scored)
        case Removed(person=person, name=name, by=by):
            who = written(by) or _("An admin")
            text = _("{who} removed {name} from the table.").format(
                who=who, name=mention(person, written(name))
            )
            if not notice.subject.is_in_deal:
                return text
            # As tall as a mention, so that its arrival brings no other move under the mover's finger.
            return paragraphs(
                text,
                _("A computer plays that seat for the rest of the match, and it finishes last."),
                _("They can join the next game."),
            )
        case EveryoneLeft():
            return _("Everyone has left, so the game is over.")
        case Invitation(names=names):
            mentions = ", ".join(mention(person, written(name)) for person, name in names.items())
            return _("{names}: a table is open.").format(names=mentions)
        case Worded(text=text):
            return text


def _result(ended: DealEnded) -> str:
    """A chat opens at its end, so the winner comes last, with only the folded proof below."""
    deal, final = ended.match.deal, ended.final_places
    screens, view, names = SCREENS[deal.game_name], deal.view(None), list(map(label, ended.players))
    scores, places = deal.game.scores(deal.state), deal.game.places(deal.state)
    rules, match_rules = deal.state.rules, deal.game.match_rules(deal.state.rules)
    is_whole_match = final is not None and deal.number == 1 and match_rules.takes_newcomers
    if final and is_whole_match:
        places = [final[seat] for seat in ended.match.seat_map]
    rows, totals = [], [seat.points for seat in ended.seats]
    for player in sorted(range(len(names)), key=places.__getitem__):
        seat = ended.players[player]
        total = "" if final else _("total {points}").format(points=screens.total(rules, seat.points))
        score = dotted(
            f"{places[player]}. {bold(names[player])}",
            screens.score(rules, scores[player]),
            total,
            _gone(seat),
        )
        rows.append(lines(score, screens.left_with(view, player)))
    return paragraphs(
        lines(heading(deal), screens.ending(view, names), _timed_out(ended)),
        lines(*rows),
        _match_places(ended, final) if final and not is_whole_match else "",
        _knocked_out(ended) * (not final and match_rules.counts_against),
        "" if final else screens.match_note(rules, totals, deal.number, list(map(label, ended.seats))),
        lines(_headline(ended, places), fairness(ended.next_seal, deal.seed)),
    )


def _timed_out(ended: DealEnded) -> str:
    """A hand tells of a time-out until its owner's next move, but there is no hand after the deal."""
    last = {played.seat: played.by for played in ended.match.deal.history}
    names = ", ".join(label(ended.seats[seat]) for seat, by in last.items() if by is MadeBy.CLOCK)
    return _("⌛ Out of time, so I made their last move: {names}").format(names=names) if names else ""


def _gone(seat: Seat) -> str:
    return pgettext("a player has", "left") * seat.has_left


def _knocked_out(ended: DealEnded) -> str:
    deal, totals = ended.match.deal, [seat.points for seat in ended.seats]
    staying = deal.game.match_rules(deal.state.rules).seats_in(totals, deal.number)
    out = [label(ended.seats[seat]) for seat in ended.match.seat_map if seat not in staying]
    return _("Out of the match: {names}").format(names=", ".join(out)) if out else ""


def _match_places(ended: DealEnded, places: Sequence[int]) -> str:
    screens, rules = SCREENS[ended.match.deal.game_name], ended.match.deal.state.rules
    ranked = sorted(zip(places, ended.seats, strict=True), key=lambda pair: pair[0])
    rows = (
        dotted(f"{place}. {bold(label(seat))}", screens.total(rules, seat.points), _gone(seat))
        for place, seat in ranked
    )
    return lines(bold(_("The match")), *rows)


def _headline(ended: DealEnded, places: Sequence[int]) -> str:
    if ended.final_places:
        crown = _("🏆 {name} wins").format(name=label(ended.winner)) if ended.winner else _("Nobody wins")
        return lines(bold(crown), _evening(ended.evening))
    winner = sole_winner(ended.players, places)
    return bold(
        _("{name} takes the deal").format(name=label(winner)) if winner else _("Nobody wins this deal")
    )


def _evening(evening: Sequence[Wins]) -> str:
    tally = sorted(evening, key=lambda wins: -wins.count)
    return _("Wins tonight: {tally}").format(
        tally=dotted(*(f"{label(wins)}\u00a0{wins.count}" for wins in tally))
    )
