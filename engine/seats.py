"""Orders and checks the seats of a deal, which are numbered clockwise from 0."""

from engine.game import Opening


def clockwise(first: int, seats: int) -> list[int]:
    return [(first + step) % seats for step in range(seats)]


def check_seat(seat: int, seats: int) -> None:
    # Left to indexing, seat -1 would pass for the last seat.
    if type(seat) is not int or not 0 <= seat < seats:
        raise ValueError(f"a table of {seats} has no seat {seat!r}")


def check_table(seat_counts: range, seats: int, opening: Opening) -> None:
    """Raise `ValueError` unless the rules allow this many players, and the opening names seats of theirs."""
    if seats not in seat_counts:
        raise ValueError(f"these rules seat {seat_counts[0]} to {seat_counts[-1]}, not {seats}")
    check_seat(opening.first, seats)
    if len(opening.totals) not in (0, seats):
        raise ValueError(f"a table of {seats} cannot have {len(opening.totals)} totals")
    if opening.last_winner is not None:
        check_seat(opening.last_winner, seats)
