"""The result of a deal, and other notices."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb
from bot.chat.games import SCREENS
from bot.chat.names import mention, written
from bot.chat.podium import Podium
from bot.chat.screens.lobby import seal_line
from bot.chat.screens.screen import Button, PublicScreen, Style, button, button_rows
from bot.chat.screens.table import heading, leave_button
from bot.chat.words import _, bold, code, count_points, dotted, lines, paragraphs, signed
from bot.table.state import Notice, Phase, Table

LINES_ON_A_PHONE = 20


def result_text(
    table: Table, scores: Sequence[int], places: Sequence[int], final: Sequence[int] | None
) -> str:
    """`final` is the match's places, if it ends here."""
    assert table.deal
    screens, view, labels = SCREENS[table.game_name], table.view(None), table.labels
    long_match = table.deal.number > 1 or final is None
    order = final or places
    rows = []
    for number in sorted(range(len(labels)), key=order.__getitem__):
        total = _("total {points}").format(points=count_points(table.seats[number].points))
        score = dotted(f"{order[number]}. {bold(labels[number])}", signed(scores[number]), total * long_match)
        rows.append(lines(score, screens.left_with(view, number)))
    headline = bold(_headline(labels, order, final is not None))
    text = paragraphs(lines(heading(table), headline, screens.ending(view, labels)), lines(*rows))
    # A chat opens at its end, so a result taller than the phone says again who won.
    again = headline if text.count("\n") > LINES_ON_A_PHONE else ""
    seed = _("🔓 Seed: {seed}").format(seed=code(table.deal.seed))
    proof = seed if final else lines(seed, _("Next deal:"), seal_line(table.seed))
    return paragraphs(text, lines(again, _evening(table) if final else ""), proof)


def _headline(labels: Sequence[str], places: Sequence[int], match_over: bool) -> str:
    winners = [label for label, place in zip(labels, places, strict=True) if place == 1]
    if len(winners) > 1:
        return _("Nobody wins this deal")
    return (_("🏆 {name} wins") if match_over else _("{name} takes the deal")).format(name=winners[0])


def _evening(table: Table) -> str:
    tally = sorted(table.evening, key=lambda wins: -wins.count)
    return _("Wins tonight: {tally}").format(
        tally=dotted(*(f"{wins.label}\u00a0{wins.count}" for wins in tally))
    )


def notice_screen(table: Table, notice: Notice) -> PublicScreen:
    def stamped(label: str, verb: Verb, stamp: int, style: Style = "") -> Button:
        return Button(label, str(Press(table.id, verb, stamp)), style=style)

    record = [stamped(_("Record"), Verb.RECORD, notice.deal)] if notice.deal else []
    if not notice.live:
        return PublicScreen(notice.text, button_rows(*record))
    if table.phase is Phase.OVER:
        return PublicScreen(
            notice.text, [[stamped(_("Rematch"), Verb.REMATCH, notice.stamp, "success"), *record]]
        )
    seating = [] if table.is_private else [button(table, _("Join"), Verb.JOIN), *leave_button(table)]
    next_deal = stamped(_("Next deal"), Verb.NEXT_DEAL, notice.stamp, "success")
    return PublicScreen(notice.text, [[next_deal], *button_rows(*seating, *record)])


def call_text(people: Sequence[tuple[int, str]]) -> str:
    mentions = ", ".join(mention(person, written(name)) for person, name in people)
    return _("{names}: a table is open.").format(names=mentions)


def picture_caption(podium: Podium, undrawn: Sequence[int]) -> str:
    """Names that the picture's font cannot draw go here."""
    finishers = [podium.finishers[number] for number in undrawn]
    return lines(*(f"{finisher.place}. {written(finisher.name)}" for finisher in finishers))
