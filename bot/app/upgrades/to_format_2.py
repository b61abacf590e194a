"""Rewrites an item of stored format 1, in which a table and its chat were one value, as format 2."""

import html
import re

from engine import GAMES
from engine.chance import mixed
from engine.game import Json, Opening
from engine.record import version1_rules

_SEAT = "id name level presence missed missing_since points moved_at ahead"
_PLAYER = "app_language chosen_language hand holding holding_since picked unfolded hint"


def upgrade(name: str, value: Json) -> Json:
    return value if name == "profile" else {"table": _chat, "book": _book, "record": _record}[name](value)


def _take(old: Json, same: str, **renamed: str) -> Json:
    """The fields that `old` has, of those named. Each keyword is a new name for an old field."""
    names = {name: name for name in same.split()} | renamed
    return {new: old[name] for new, name in names.items() if name in old}


def _chat(old: Json) -> Json:
    people = [*old.get("seats", []), *old.get("joining", [])]
    people = [seat for seat in people if seat["id"] > 0 and seat.get("presence") != "gone"]
    chat = _take(
        old, "seen language language_is_chosen menu edition", table_id="id", id="chat", inviting="calling"
    )
    chat |= {
        "table": _table(old),
        "players": {str(seat["id"]): _player(seat) for seat in people},
        "notices": [_notice(notice) for notice in old.get("notices", [])],
        "unfiled": [_result(result) for result in old.get("unfiled", [])],
        "delivery": _delivery(old.get("delivery", {})),
    }
    if picture := old.get("picture"):
        chat["picture"] = _picture(picture)
    return chat


def _picture(old: Json) -> Json:
    """Format 1 kept the game's English title, and neither the preset nor any card's mark."""
    game = {"Thirteen": "thirteen", "Ramee": "ramee", "House Thirteen": "house"}[old["title"]]
    cards = [[{"name": name} for name in group] for group in old["cards"]]
    return {"game": game, "preset": "", "finishers": old["finishers"], "cards": cards}


def _table(old: Json) -> Json:
    def seats(name: str) -> Json:
        return [_take(seat, _SEAT) for seat in old.get(name, [])]

    table = _take(old, "counter phase") | {
        "is_solo": old["chat"] > 0,
        "choices": _take(old, "setups pace hints", game="game_name"),
        "lobby": _take(old, "opened opener removed", stamp="sitting") | {"joining": seats("joining")},
        "seats": seats("seats"),
        "next_deal": _take(old, "seed taps last_winner", first="next_first"),
        "clock": _take(old, "active"),
        "evening": [
            _take(wins, "id count") | {"name": _name(wins["label"])} for wins in old.get("evening", [])
        ],
    }
    if turn := old.get("turn"):
        renamed = {"remind_after": "mention_after", "reminded": "mentioned"}
        table["clock"]["turn"] = _take(turn, "began waited waiting_since", **renamed)
    if pause := old.get("pause"):
        table["clock"]["pause"] = pause | {"by": _name(pause.get("by", ""))}
    if old.get("deal"):
        seat_map = list(range(len(old["seats"])))
        table["match"] = {"deal": _deal(old), "seat_map": seat_map, "replaced": seats("replaced")}
    return table


def _deal(old: Json) -> Json:
    """Format 1 kept no move's seat, so the deal is replayed.

    Nor who made it: that is put down to the owner.
    """
    deal, game = old["deal"], GAMES[old["game_name"]]
    first_preset = {"thirteen": "classic", "ramee": "ramee", "house": "house"}[game.name]
    preset = old.get("setups", {}).get(game.name, {}).get("preset", first_preset)
    seed = mixed(bytes.fromhex(deal["seed"]), deal["taps"])
    state = game.deal(game.load(deal["state"]).rules, len(old["seats"]), seed, Opening(**deal["opening"]))
    history = []
    for move in deal.get("moves", []):
        if (seat := game.to_move(state)) is None:
            raise ValueError("a move follows the end of the deal")
        state = game.apply(state, seat, game.parse_move(move))
        history.append([seat, move, "computer" if old["seats"][seat]["id"] < 0 else "owner"])
    kept = _take(deal, "number stamp seed taps opening state")
    return kept | {"game_name": game.name, "preset": preset, "history": history}


def _name(label: str) -> str:
    """Undo what made a name fit for a Telegram message."""
    return html.unescape(re.sub("^🤖 |[\u2060\u200e]", "", label))


def _player(seat: Json) -> Json:
    player = _take(seat, _PLAYER)
    if hand := seat.get("hand"):
        player["hand"] = _take(hand, "in_private edition deal", token="ticket")
    return player


def _notice(old: Json) -> Json:
    return _take(old, "stamp edition") | {"subject": {"Worded": _take(old, "text deal notifies")}}


def _delivery(old: Json) -> Json:
    routes = {
        name: _take(lane, "not_before retry_at failures", is_blocked="shut")
        for name, lane in old.get("lanes", {}).items()
    }
    return _take(old, "trash paced_until last_call lease alarm", sent="shown") | {"routes": routes}


def _result(old: Json) -> Json:
    result = old | {"people": [_with_feats(part) for part in old["people"]]}
    return result | {"record": _record(old["record"])} if old.get("record") else result


def _record(old: Json) -> Json:
    rules = version1_rules(old["game"], old["preset"], old["switches"])
    return _take(old, "game preset opening seed taps moves seats") | {"rules": rules}


def _book(old: Json) -> Json:
    for member in old.get("members", []):
        for career in member.get("games", {}).values():
            career.update({period: _with_feats(tally) for period, tally in career.items()})
    return old


def _with_feats(holder: Json) -> Json:
    """A best hand was kept as it is shown: `3♠ 3♥`, or `+22`."""
    feats = dict(holder.get("feats", {}))
    best = feats.pop("best", "").translate(str.maketrans("♠♣♦♥−", "SCDH-"))
    feats |= {"points": int(best)} if re.fullmatch(r"[-+]?\d+", best) else {"cards": best}
    return holder | {"feats": feats}
