"""Many tables at once on one store."""

from concurrent.futures import ThreadPoolExecutor

from tests.room import Player


def deal_tables(room, count):
    """Each of two people, in a group of their own."""
    tables = []
    for _ in range(count):
        people = [room.telegram.person(name) for name in ("An", "Binh")]
        chat = room.telegram.group("Cards", people)
        host, guest = (Player(room, person, chat) for person in people)
        host.say("/thirteen")
        guest.tap("Join")
        host.tap("Deal")
        tables.append((host, guest))
    return tables


def play_out(players):
    """Gives how many moves were tapped, and whether just those are stored."""
    tapped = []
    while mover := players[0].stored().mover:
        player = next(player for player in players if player.id == mover.id)
        move = player.easy_move()
        player.play(move)
        tapped.append(str(move))
    return len(tapped), list(players[0].stored().deal.moves) == tapped


def play_at_once(room, count):
    tables = deal_tables(room, count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(play_out, tables))
