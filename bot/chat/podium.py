"""What the picture at the end of a match shows, and its words. `infra/picture` draws it."""

from collections.abc import Callable, Sequence

from bot.games import WORDS
from bot.structs import Frozen
from bot.table.events import DealEnded, MatchFinished
from bot.table.sheet import Sheet
from bot.table.state import Table
from bot.text import _, count_deals, dotted, escape, lines, pgettext, plain, speaking
from bot.words.names import written
from bot.words.presets import preset_name
from bot.words.sheet import best_moment
from engine import GAMES

MOST_FINISHERS = 12


class Finisher(Frozen):
    """One player's row in the picture."""

    place: int
    name: str
    """Plain text, in any script."""
    score: int
    is_computer: bool = False
    losing_card: str | None = None
    """The card that lost them the last deal, as `str(card)`: House Thirteen's Devil."""


class ShownCard(Frozen):
    """One of the winner's cards in the picture."""

    name: str
    """As `str(card)`."""
    is_wild: bool = False
    """Whether it stands for another card."""


class Podium(Frozen):
    """Every player's place in a finished match, and the winner's cards in its last deal."""

    game: str
    preset: str
    """Empty if it is not known."""
    finishers: tuple[Finisher, ...]
    """Best first."""
    cards: tuple[tuple[ShownCard, ...], ...]
    """The winning cards in their plays, melds or sets."""
    sheet: Sheet | None = None
    """The evening's scores, if there are several deals to chart."""
    is_tournament: bool = False

    @property
    def has_winner(self) -> bool:
        """Whether somebody is alone in first place."""
        return [finisher.place for finisher in self.finishers].count(1) == 1


def podium_of(ended: DealEnded | MatchFinished, table: Table) -> Podium | None:
    """The picture of the match, or None unless it ends here."""
    sheet = next((sheet for sheet in table.sheets[-1:] if sheet.deals > 1), None)
    if isinstance(ended, MatchFinished):
        score = ended.final
        placed = list(zip(score.places, score.seats, strict=True))[:MOST_FINISHERS]
        rows = tuple(
            Finisher(place, seat.name, score.total_of(seat), seat.is_computer) for place, seat in placed
        )
        return Podium(score.game, score.preset, rows, (), sheet)
    if not (final := ended.final_places) or ended.match.kind.is_set_deal or table.venue.runs_itself:
        return None
    deal, view = ended.match.deal, ended.match.deal.view(None)
    finishers, sign = [], -1 if deal.game.match_rules(deal.state.rules).counts_against else 1
    for number, (seat, place) in enumerate(zip(ended.seats, final, strict=True)):
        player = ended.match.player_at(number)
        lost_by = None if player is None else deal.game.losing_card(view, player)
        card = None if lost_by is None else str(lost_by)
        finishers.append(Finisher(place, seat.name, sign * seat.points, seat.is_computer, card))
    finishers.sort(key=lambda finisher: finisher.place)

    winner = ended.match.player_at(final.index(1)) if final.count(1) == 1 else None
    cards = tuple(
        tuple(ShownCard(str(card), index in group.wild) for index, card in enumerate(group.cards))
        for group in (() if winner is None else deal.game.winning_cards(view, winner))
    )
    return Podium(deal.game_name, deal.preset, tuple(finishers), cards, sheet)


def picture_title(podium: Podium, language: str) -> tuple[str, str]:
    """The game's name and its preset's, as plain text. The second may be empty."""
    with speaking(language):
        event = pgettext("heading", "Tournament") * podium.is_tournament
        preset = preset_name(GAMES[podium.game], podium.preset)
        return plain(WORDS[podium.game].title()), plain(dotted(event, preset))


def picture_caption(podium: Podium, undrawn: Sequence[int]) -> str:
    """Names that the picture's fonts cannot draw go here."""
    finishers = [podium.finishers[number] for number in undrawn]
    return lines(*(f"{finisher.place}. {written(finisher.name)}" for finisher in finishers))


def chart_words(podium: Podium, language: str, is_drawable: Callable[[str], bool]) -> tuple[str, str]:
    """The chart's title and the evening's best moment, as plain text."""
    if not (sheet := podium.sheet):
        return "", ""
    name = sheet.columns[sheet.best.column].name if sheet.best else ""
    with speaking(language):
        title = dotted(_("The evening's totals"), count_deals(sheet.deals))
        return title, plain(best_moment(sheet, escape(name) if is_drawable(name) else "…"))
