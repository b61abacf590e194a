"""The standings, counted again from the saved records alone."""

from collections import Counter

from engine import GAMES, record
from engine.game import places_by


def check_standings(room):
    """For a chat that has played one match, which nobody left."""
    records = list(room.records())
    table = room.stored()
    assert len(records) == (table.final.deals if table.final else table.deal.number), "a deal has no record"
    totals, lasted = Counter(), {}
    for number, (saved, text) in enumerate(records, 1):
        played = record.read(text)
        totals.update(dict(zip(saved.seats, played.scores, strict=True)))
        lasted |= dict.fromkeys(saved.seats, number)
    *_, last_state = record.replay(played)
    places = GAMES[saved.game].match_places(last_state, [*totals.values()], len(records), [*lasted.values()])
    if table.final:
        places = places_by([*totals.values()])
    elif places is None:  # a pool in which only computers are still in
        places = places_by([(lasted[number], total) for number, total in totals.items()])
    expected = {
        number: (1, int(place == 1 and places.count(1) == 1))
        for number, place in zip(totals, places, strict=True)
        if number > 0
    }
    if len(records) == 1 and not table.final:  # a deal that a computer won for somebody is not theirs
        last = {saved.seats[table.match.player_at(move.seat)]: move.by for move in table.deal.history}
        expected |= {n: (0, 0) for n, (_, won) in expected.items() if won and last.get(n) == "computer"}
    careers = {member.number: member.games[saved.game] for member in room.members()}
    tallies = {
        number: career.all_time if len(expected) > 1 else career.alone for number, career in careers.items()
    }
    assert {number: (tally.played, tally.won) for number, tally in tallies.items()} == expected, "a miscount"
