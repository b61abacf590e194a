"""The messages that stay in the chat: a deal's result, the end of a game, and the call to a new table."""

from bot.chat.buttons import Press, Verb
from bot.chat.screen import Button, PublicScreen, Style, button, button_rows
from bot.chat.screens.lobby import fairness
from bot.chat.screens.start import solo_button
from bot.chat.screens.table import leave_button
from bot.chat.state import ChatState, Invitation, Notice, Worded
from bot.standings.results import MOST_UNFILED
from bot.table.events import DealEnded, EveryoneLeft, GameEnded, LeftIdle, MatchFinished, Removed, SeatsReady
from bot.table.knockouts import may_rejoin
from bot.table.state import Phase, Seat
from bot.words.coaching import play_label
from bot.words.games import WORDS
from bot.words.log import log_lines
from bot.words.names import label, mention, written
from bot.words.result import (
    crown,
    ended_the_game,
    final_heading,
    gone,
    headline,
    match_news,
    rejoining,
    rematch_label,
    timed_out,
    upshot,
    why_finished,
    wins_tonight,
)
from bot.words.table import heading, seating_note, seats_ready
from bot.words.text import (
    LONGEST_MESSAGE,
    _,
    bold,
    count_points,
    dotted,
    folded,
    length,
    lines,
    paragraphs,
    pgettext,
    signed,
)

MOST_RANKED = 40
ROOM_FOR_SEATING = 800
"""What the latest result may add about who comes, goes and rejoins."""


def notice_screen(chat: ChatState, notice: Notice) -> PublicScreen:
    def stamped(text: str, verb: Verb, stamp: int, style: Style = "") -> Button:
        return Button(text, str(Press(chat.table_id, verb, stamp)), style=style)

    if isinstance(ended := notice.subject, DealEnded) and ended.match.lesson:
        game = ended.match.deal.game_name
        return PublicScreen(_result(ended), [[solo_button(chat, play_label(game), game, "success")]])
    record = [
        stamped(pgettext("button", "Review"), Verb.REVIEW, notice.deal),
        stamped(pgettext("button", "Record"), Verb.RECORD, notice.deal),
    ] * bool(notice.deal)
    if notice is not chat.live_result:
        return PublicScreen(notice_text(chat, notice), button_rows(*record))
    table = chat.table
    news = rejoining(table, _mention), seating_note(table, _mention)
    text = paragraphs(notice_text(chat, notice), *news, _uncounted(chat))
    join = [] if chat.is_private else [button(chat, pgettext("button", "Join"), Verb.JOIN)]
    has_sheet = any(sheet.deals > 1 for sheet in table.sheets[-1:])
    score = [Button(pgettext("button", "Score"), str(Press(chat.table_id, Verb.SCORE)))] * has_sheet
    # The way on is in the last row, where a double tap that ended the deal cannot be: that is always cards.
    if table.phase is Phase.OVER:
        change = stamped(_("Change setup"), Verb.CHANGE, notice.stamp)
        rematch = stamped(rematch_label(table), Verb.REMATCH, notice.stamp, "success")
        return PublicScreen(text, [*button_rows(*join, *score, *record), *button_rows(change, rematch)])
    end = [stamped(_("End match"), Verb.END, notice.stamp)] * table.is_endless
    rejoin = button(chat, pgettext("button", "Rejoin"), Verb.REJOIN, style="primary")
    rows = [
        *[[rejoin]] * bool(may_rejoin(table)),
        *button_rows(*score, *record, *end),
        *button_rows(*join, *leave_button(chat)),
        [stamped(_("Next deal"), Verb.NEXT_DEAL, notice.stamp, "success")],
    ]
    return PublicScreen(text, rows)


def _mention(seat: Seat) -> str:
    return mention(seat.id, label(seat))


def _uncounted(chat: ChatState) -> str:
    if not chat.book_is_unreadable:
        return ""
    if len(chat.unfiled) >= MOST_UNFILED:
        text = _("⚠️ I cannot read the standings. I keep the last {n} results, and older ones are being lost.")
    else:
        text = _("⚠️ I cannot read the standings, so this result is not counted yet. I keep the last {n}.")
    way_out = _("Send {command} to start afresh.").format(command="/stats" if chat.is_private else "/top")
    return f"{text.format(n=MOST_UNFILED)} {way_out}"


def notice_text(chat: ChatState, notice: Notice) -> str:
    match notice.subject:
        case DealEnded() as ended:
            return _result(ended)
        case MatchFinished() as finished:
            return _final_score(finished)
        case SeatsReady(names=names):
            return seats_ready([mention(person, written(name)) for person, name in names.items()])
        case GameEnded(name=name, by_admin=by_admin, seats=seats, counts_against=against):
            totals = dotted(
                *(f"{label(seat)} {-seat.points if against else signed(seat.points)}" for seat in seats)
            )
            scored = any(seat.points for seat in seats)
            return lines(ended_the_game(name, by_admin), totals * scored)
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
                _("A computer plays that seat for the rest of this deal.")
                if notice.subject.is_endless
                else _("A computer plays that seat for the rest of the match, and it finishes last."),
                _("The link no longer works for them.")
                if chat.table.link
                else _("They can join the next game."),
            )
        case EveryoneLeft():
            return _("Everyone has left, so the game is over.")
        case LeftIdle():
            return _("Nobody has played for hours, so the table is closed.")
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
        rows.append(score if ended.match.daily else lines(score, words.left_with(view, player)))
    if ended.match.daily:  # people forward this, so it names no card and no seed
        return paragraphs(heading(ended.match), lines(*rows, _("/moves lists the play.")), upshot(ended))
    top = lines(heading(ended.match), words.ending(view, names), timed_out(ended))
    if ended.match.lesson:
        close = paragraphs(headline(ended), upshot(ended))
    else:
        wins = wins_tonight(ended.evening) if final else ""
        close = lines(headline(ended), wins, fairness(ended.next_seal, deal.seed))
    rest = paragraphs(lines(*rows), match_news(ended), close)
    log = log_lines(deal, names, LONGEST_MESSAGE - ROOM_FOR_SEATING - length(top + rest))
    return paragraphs(lines(top, folded(*log) * bool(log)), rest)


def _final_score(finished: MatchFinished) -> str:
    final = finished.final
    rows = [
        dotted(f"{place}. {bold(label(seat))}", count_points(seat.points))
        for place, seat in zip(final.places, final.seats, strict=True)
    ]
    return paragraphs(
        lines(dotted(bold(WORDS[final.game].title()), final_heading(final)), why_finished(final)),
        lines(*rows[:MOST_RANKED], "…" * (len(rows) > MOST_RANKED)),
        lines(crown(final.seats, final.places), wins_tonight(finished.evening), fairness(finished.next_seal)),
    )
