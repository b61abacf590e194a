"""The messages that stay in the chat: a deal's result, and the end of a game."""

from functools import partial

from bot.chat.buttons import Press, Verb
from bot.chat.chat import Chat
from bot.chat.screen import Button, PublicScreen, button_rows
from bot.chat.screens.lobby import fairness
from bot.chat.screens.start import solo_button
from bot.chat.screens.table import (
    action_buttons,
    another_table_rows,
    further_name,
    open_table_rows,
    show_table_button,
    table_name,
)
from bot.chat.state import Announcement, Worded
from bot.games import WORDS
from bot.table.actions import Act
from bot.table.events import CalledOff, DealEnded, EveryoneLeft, GameEnded, LeftIdle, MatchFinished, Removed
from bot.text import (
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
from bot.words.coaching import play_label
from bot.words.names import label, mention, written
from bot.words.result import (
    crown,
    ended_the_game,
    final_heading,
    gone,
    headline,
    match_news,
    played_for,
    rejoining,
    tournament_cancelled,
    upshot,
    why_finished,
    wins_tonight,
)
from bot.words.table import (
    agreement_note,
    heading,
    log_lines,
    next_deal_note,
    seating_note,
    waiting_list_after_end,
)

MOST_RANKED = 40
ROOM_FOR_SEATING = 800
"""What the latest result may add about who comes, goes and rejoins."""


def announcement_screen(
    chat: Chat, announcement: Announcement, bot: str = "", app_url: str = "", *, person: int = 0
) -> PublicScreen:
    """`person` is whose private chat it is for, if it is a copy."""

    def key(text: str, verb: Verb, version: int = 0) -> Button:
        return Button(text, str(Press(chat.table_id, verb, version)))

    if isinstance(ended := announcement.subject, DealEnded) and not ended.match.kind.counts:
        game = ended.match.deal.game_name
        return PublicScreen(_result(ended), [[solo_button(chat, play_label(game), game, "success")]])
    has_review = not isinstance(ended, DealEnded) or bool(ended.match.deal.game.coach)
    record = [
        *[key(pgettext("button", "Review"), Verb.REVIEW, announcement.deal)] * has_review,
        key(pgettext("button", "Record"), Verb.RECORD, announcement.deal),
    ] * bool(announcement.deal)
    if person and not chat.table.venue.has_copies:  # the way on is in the group
        is_result = isinstance(ended, DealEnded | MatchFinished)
        return PublicScreen(
            lines(table_name(chat), announcement_text(chat, announcement)),
            button_rows(*record[:-1], *[show_table_button(chat)] * is_result),
        )
    if announcement is not chat.live_result or chat.table.venue.runs_itself:
        return PublicScreen(announcement_text(chat, announcement), button_rows(*record))
    table, keys = chat.table, partial(action_buttons, chat)
    news = rejoining(table), seating_note(table), agreement_note(table), next_deal_note(table)
    text = paragraphs(announcement_text(chat, announcement), *news, _uncounted(chat))
    has_sheet = any(sheet.deals > 1 for sheet in table.sheets[-1:])
    score = [key(pgettext("button", "Score"), Verb.SCORE)] * has_sheet
    # The way on is in the last row, where a double tap that ended the deal cannot be: that is always cards.
    if rematch := keys(Act.REMATCH):
        rows = [
            [*keys(Act.JOIN), *score, *record],
            [key(_("Change setup"), Verb.CHANGE, table.version), *rematch],
        ]
    else:
        rows = [
            *another_table_rows(chat),
            keys(Act.AGREE_TO_END),
            keys(Act.REJOIN),
            [*score, *record, *keys(Act.END_MATCH)],
            keys(Act.JOIN, Act.LEAVE),
            keys(Act.NEXT_DEAL),
        ]
    rows = [
        *open_table_rows(chat, bot, app_url, for_group=table.venue.belongs_to_group and not person),
        *rows,
    ]
    return PublicScreen(text, [fitting for row in rows for fitting in button_rows(*row)])


def _uncounted(chat: Chat) -> str:
    if not (uncounted := chat.state.uncounted):
        return ""
    if uncounted.are_being_lost:
        text = _("⚠️ I cannot read the standings. I keep the last {n} results, and older ones are being lost.")
    else:
        text = _("⚠️ I cannot read the standings, so this result is not counted yet. I keep the last {n}.")
    way_out = _("Send {command} to start afresh.").format(command="/stats" if chat.is_private else "/top")
    return f"{text.format(n=uncounted.most_kept)} {way_out}"


def announcement_text(chat: Chat, announcement: Announcement) -> str:
    match announcement.subject:
        case DealEnded() as ended:
            return lines(further_name(chat), _result(ended, is_live=announcement is chat.live_result))
        case MatchFinished() as finished:
            return lines(further_name(chat), _final_score(finished))
        case GameEnded(name=name, by_admin=by_admin, seats=seats, counts_against=against):
            totals = dotted(
                *(f"{label(seat)} {-seat.points if against else signed(seat.points)}" for seat in seats)
            )
            scored = any(seat.points for seat in seats)
            waiting = waiting_list_after_end(chat.table) * announcement.subject.had_waiting_list
            return lines(ended_the_game(name, by_admin), totals * scored, waiting)
        case Removed(person=person, name=name, by=by):
            who = written(by) or _("An admin")
            text = _("{who} removed {name} from the table.").format(
                who=who, name=mention(person, written(name))
            )
            if not announcement.subject.is_in_deal:
                return text
            return lines(
                text,
                _("A computer plays that seat for the rest of this deal.")
                if announcement.subject.keeps_total
                else _("A computer plays that seat for the rest of the match, and it finishes last."),
                _("The link no longer works for them.")
                if chat.table.venue.has_link
                else _("They can join the next game.") * (person not in chat.table.settings.banned),
            )
        case EveryoneLeft():
            return _("Everyone has left, so the game is over.")
        case LeftIdle(is_lobby=True):
            return _("Nobody dealt, so the lobby is closed.")
        case CalledOff():
            return tournament_cancelled()
        case LeftIdle():
            return _("Nobody has played for hours, so the table is closed.")
        case Worded(text=text):
            return text


def _result(ended: DealEnded, is_live: bool = False) -> str:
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
            pgettext("a player has", "rejoined") * (seat.rejoined_after == deal.number),
        )
        rows.append(score if ended.match.kind.secret_until else lines(score, words.left_with(view, player)))
    if ended.match.kind.secret_until:  # people forward this, so it names no card and no seed
        moves = _("/moves lists the play.") * is_live
        return paragraphs(heading(ended.match), lines(*rows, moves), upshot(ended))
    top = lines(heading(ended.match), words.ending(view, names), played_for(ended))
    if not ended.match.kind.counts:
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
        dotted(f"{place}. {bold(label(seat))}", count_points(final.total_of(seat)))
        for place, seat in zip(final.places, final.seats, strict=True)
    ]
    return paragraphs(
        lines(dotted(bold(WORDS[final.game].title()), final_heading(final)), why_finished(final)),
        lines(*rows[:MOST_RANKED], "…" * (len(rows) > MOST_RANKED)),
        lines(crown(final.seats, final.places), wins_tonight(finished.evening), fairness(finished.next_seal)),
    )
