"""What the picture at the end of a match shows. `infra/picture` draws it."""

from dataclasses import dataclass

from bot.table.events import DealEnded


@dataclass(frozen=True)
class Finisher:
    """One player's row in the picture."""

    place: int
    name: str
    """Plain text, in any script."""
    score: int
    is_computer: bool = False


@dataclass(frozen=True)
class Podium:
    """Every player's place in a finished match, and the winner's cards in its last deal."""

    title: str
    """As stored, the game's name. It is put into words when the picture is sent."""
    finishers: tuple[Finisher, ...]
    """Best first."""
    cards: tuple[tuple[str, ...], ...]
    """The winning cards in their plays, melds or sets, each as `str(card)`."""


def podium_of(ended: DealEnded) -> Podium | None:
    """None unless the match ends with this deal."""
    if not (final := ended.final_places):
        return None
    deal, winner = ended.match.deal, ended.match.player_at(final.index(1))
    finishers = [
        Finisher(place, seat.name, seat.points, seat.is_computer)
        for seat, place in zip(ended.seats, final, strict=True)
    ]
    groups = () if winner is None else deal.game.winning_cards(deal.view(None), winner)
    cards = tuple(tuple(map(str, group)) for group in groups)
    return Podium(deal.game_name, tuple(sorted(finishers, key=lambda finisher: finisher.place)), cards)
