"""Puts Thirteen's southern scoring into words: its prices, its chops, and what a score is made of."""

from bot.games.cards import faces
from bot.games.words import Names
from bot.text import _, bold, dotted, lines, pgettext, signed, unbroken
from engine.thirteen import View
from engine.thirteen.prices import Chop, paid
from engine.thirteen.scoring import finishing_place, parts, payments


def price_label(price: str) -> str:
    return {
        "two_prices 0": pgettext("price", "Black two"),
        "two_prices 1": pgettext("price", "Red two"),
        "quad_price": pgettext("price", "Quad"),
        **{f"pair_run_prices {item}": pgettext("price", "{n} pairs").format(n=item + 3) for item in range(4)},
        # Translators: what the player in this place is paid.
        "place_prices 0": pgettext("price", "First"),
        "place_prices 1": pgettext("price", "Second"),
        "card_price": pgettext("price", "Each card"),
        "frozen_price": pgettext("price", "Frozen"),
        "instant_price": pgettext("price", "Instant win"),
    }[price]


def place_name(place: int, seats: int) -> str:
    if place == seats:
        return pgettext("place", "Last")
    return (pgettext("place", "First"), pgettext("place", "Second"), pgettext("place", "Third"))[place - 1]


def standing_chop(view: View, names: Names) -> str:
    """Who has chopped whom in this round, and what hangs on it."""
    chop = view.standing_chop
    if not chop:
        return ""
    if chop.is_free:
        return lines(_chopped(chop, names), _("It was a last play, so the chop is free."))
    victim, chopper = names[chop.victim], names[chop.chopper]
    return lines(
        _chopped(chop, names),
        _("{victim} owes {chopper} {n}, unless {chopper} is chopped too.").format(
            victim=victim, chopper=chopper, n=chop.debt
        )
        if view.counts[chop.chopper]
        else _pays(chop, names),
        "" if chop.relieves is None else _("{name} no longer owes for it.").format(name=names[chop.relieves]),
    )


def settled_chops(view: View, names: Names, since: int = 0) -> list[str]:
    """A line for each chain that is over, if its last chop came after so many moves of the deal."""
    standing = view.standing_chop if view.to_move is not None else None
    return [
        f"{_chopped(chop, names)} {_pays(chop, names)}"
        for chop in paid(view.chops)
        if chop != standing and chop.at >= since
    ]


def _chopped(chop: Chop, names: Names) -> str:
    return _("💥 {chopper} chopped {victim}'s {cards}.").format(
        chopper=bold(names[chop.chopper]), victim=names[chop.victim], cards=faces(chop.cards)
    )


def _pays(chop: Chop, names: Names) -> str:
    return _("{name} pays {n}.").format(name=names[chop.victim], n=chop.debt)


def made_of(view: View, seat: int) -> str:
    """What a seat's score in a finished deal is made of."""
    points = parts(payments(view, view.shown), seat)
    place = finishing_place(view, seat)
    causes = {
        "instant win": pgettext("a score's part", "instant win"),
        "place": place_name(place, len(view.counts)) if place else "",
        "cards": pgettext("a score's part", "cards"),
        "chop": pgettext("a score's part", "chop"),
        "leftovers": pgettext("a score's part", "leftovers"),
        "frozen": pgettext("a score's part", "frozen"),
    }
    # A place that earns nothing is still named.
    said = dotted(
        causes["place"] * ("place" not in points),
        *(unbroken(f"{causes[cause]} {signed(n)}") for cause, n in points.items()),
    )
    return f"↳ {said}" if said else ""
