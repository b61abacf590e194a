"""The messages that stay in the chat: a deal's result, the end of a game, and the call to a new table."""

from bot.chat.buttons import Press, Verb
from bot.chat.screen import Button, PublicScreen, Style, button, button_rows
from bot.chat.screens.lobby import fairness
from bot.chat.screens.table import leave_button
from bot.chat.state import ChatState, Invitation, Notice, Worded
from bot.standings.results import MOST_UNFILED
from bot.table.events import DealEnded, EveryoneLeft, GameEnded, Removed
from bot.table.knockouts import rejoin_total
from bot.table.state import Phase
from bot.words.games import WORDS
from bot.words.names import label, mention, written
from bot.words.result import (
    gone,
    headline,
    match_news,
    rejoining,
    timed_out,
    wins_tonight,
)
from bot.words.table import heading
from bot.words.text import (
    _,
    bold,
    dotted,
    lines,
    paragraphs,
    pgettext,
    signed,
)


def notice_screen(chat: ChatState, notice: Notice) -> PublicScreen:
    def stamped(text: str, verb: Verb, stamp: int, style: Style = "") -> Button:
        return Button(text, str(Press(chat.table_id, verb, stamp)), style=style)

    record = [stamped(pgettext("button", "Record"), Verb.RECORD, notice.deal)] if notice.deal else []
    if notice is not chat.live_result:
        return PublicScreen(notice_text(notice), button_rows(*record))
    text = paragraphs(notice_text(notice), rejoining(chat.table), _uncounted(chat))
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
        case GameEnded(name=name, by_admin=by_admin, seats=seats, counts_against=against):
            who = written(name) or (_("An admin") if by_admin else pgettext("in place of a name", "Somebody"))
            totals = dotted(
                *(f"{label(seat)} {-seat.points if against else signed(seat.points)}" for seat in seats)
            )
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
    words, view, names = WORDS[deal.game_name], deal.view(None), list(map(label, ended.players))
    rules, scores, places, rows = deal.state.rules, deal.game.scores(deal.state), ended.places, []
    for player in sorted(range(len(names)), key=places.__getitem__):
        seat = ended.players[player]
        total = "" if final else _("total {points}").format(points=words.total(rules, seat.points))
        score = dotted(
            f"{places[player]}. {bold(names[player])}",
            words.score(rules, scores[player]),
            total,
            gone(seat),
        )
        rows.append(lines(score, words.left_with(view, player)))
    return paragraphs(
        lines(heading(deal), words.ending(view, names), timed_out(ended)),
        lines(*rows),
        match_news(ended),
        lines(headline(ended), wins_tonight(ended), fairness(ended.next_seal, deal.seed)),
    )
