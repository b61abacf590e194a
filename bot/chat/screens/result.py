"""The messages that stay in the chat: a deal's result, the end of a game, and the call to a new table."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb
from bot.chat.games import SCREENS
from bot.chat.names import label, mention, written
from bot.chat.screen import Button, PublicScreen, Style, button, button_rows
from bot.chat.screens.lobby import seal_line
from bot.chat.screens.table import heading, leave_button
from bot.chat.state import ChatState, Invitation, Notice, Worded
from bot.chat.words import (
    _,
    bold,
    code,
    count_points,
    dotted,
    lines,
    paragraphs,
    pgettext,
    signed,
)
from bot.table.events import DealEnded, EveryoneLeft, GameEnded
from bot.table.state import Phase, Wins

LINES_ON_A_PHONE = 20


def notice_screen(chat: ChatState, notice: Notice) -> PublicScreen:
    def stamped(text: str, verb: Verb, stamp: int, style: Style = "") -> Button:
        return Button(text, str(Press(chat.table_id, verb, stamp)), style=style)

    text = notice_text(notice)
    record = [stamped(pgettext("button", "Record"), Verb.RECORD, notice.deal)] if notice.deal else []
    if notice is not chat.live_result:
        return PublicScreen(text, button_rows(*record))
    if chat.table.phase is Phase.OVER:
        return PublicScreen(
            text, [[stamped(pgettext("button", "Rematch"), Verb.REMATCH, notice.stamp, "success"), *record]]
        )
    seating = (
        [] if chat.is_private else [button(chat, pgettext("button", "Join"), Verb.JOIN), *leave_button(chat)]
    )
    next_deal = stamped(_("Next deal"), Verb.NEXT_DEAL, notice.stamp, "success")
    return PublicScreen(text, [[next_deal], *button_rows(*seating, *record)])


def notice_text(notice: Notice) -> str:
    match notice.subject:
        case DealEnded() as ended:
            return _result(ended)
        case GameEnded(name=name, by_admin=by_admin, seats=seats):
            who = written(name) or (_("An admin") if by_admin else pgettext("in place of a name", "Somebody"))
            totals = dotted(*(f"{label(seat)} {signed(seat.points)}" for seat in seats))
            scored = any(seat.points for seat in seats)
            return lines(_("{name} ended the game.").format(name=who), totals * scored)
        case EveryoneLeft():
            return _("Everyone has left, so the game is over.")
        case Invitation(names=names):
            mentions = ", ".join(mention(person, written(name)) for person, name in names.items())
            return _("{names}: a table is open.").format(names=mentions)
        case Worded(text=text):
            return text


def _result(ended: DealEnded) -> str:
    deal, final, names = ended.match.deal, ended.final_places, list(map(label, ended.players))
    screens, view, scores = SCREENS[deal.game_name], deal.view(None), deal.game.scores(deal.state)
    order = [final[seat] for seat in ended.match.seat_map] if final else deal.game.places(deal.state)
    long_match = deal.number > 1 or final is None
    rows = []
    for player in sorted(range(len(names)), key=order.__getitem__):
        total = _("total {points}").format(points=count_points(ended.players[player].points))
        score = dotted(f"{order[player]}. {bold(names[player])}", signed(scores[player]), total * long_match)
        rows.append(lines(score, screens.left_with(view, player)))
    headline = bold(_headline(names, order, final is not None))
    text = paragraphs(lines(heading(deal), headline, screens.ending(view, names)), lines(*rows))
    # A chat opens at its end, so a result taller than the phone says again who won.
    again = headline if text.count("\n") > LINES_ON_A_PHONE else ""
    seed = _("🔓 Seed: {seed}").format(seed=code(deal.seed))
    proof = seed if final else lines(seed, _("Next deal:"), seal_line(ended.next_seal))
    return paragraphs(text, lines(again, _evening(ended.evening) if final else ""), proof)


def _headline(names: Sequence[str], places: Sequence[int], match_over: bool) -> str:
    winners = [name for name, place in zip(names, places, strict=True) if place == 1]
    if len(winners) != 1:
        return _("Nobody wins this deal")
    return (_("🏆 {name} wins") if match_over else _("{name} takes the deal")).format(name=winners[0])


def _evening(evening: Sequence[Wins]) -> str:
    tally = sorted(evening, key=lambda wins: -wins.count)
    return _("Wins tonight: {tally}").format(
        tally=dotted(*(f"{label(wins)}\u00a0{wins.count}" for wins in tally))
    )
