"""Rewrites an item of stored format 2 as format 3.

In format 2 the chat's part held the table, and a group's standings were one item.
"""

from collections.abc import Iterator

from engine.game import Json

_RENAMED = {
    "stamp": "version",
    "counter": "version",
    "edition": "generation",
    "readers": "recipients",
    "notices": "announcements",
    "joining": "waiting_list",
}
_CALLS = {"SeatsReady": "seat", "Invitation": "new_table"}
_CHAT = "id title menu price generation thread picture pictured has_main_app"


def upgrade(name: str, value: Json) -> Json:
    rewrite = {"table": _stored_table, "book": _roster}.get(name)
    return rewrite(_renamed(value)) if rewrite else value


def _renamed(value: Json) -> Json:
    if isinstance(value, dict):
        return {_RENAMED.get(name, name): _renamed(item) for name, item in value.items()}
    return list(map(_renamed, value)) if isinstance(value, list) else value


def _stored_table(old: Json) -> Json:
    chat, topic = old["table_id"]["chat"], old["table_id"].get("topic", 0)
    players, delivery = old.get("players", {}), old.get("delivery", {})
    speakers, visits = {}, {}
    for person, player in players.items():
        player.pop("finger", None)
        speakers[person] = {
            "of_app": player.pop("app_language", "en"),
            "chosen": player.pop("chosen_language", ""),
        }
        visits[person] = {
            "until": player.pop("on_page_until", 0),
            "tapped_hand": player.pop("tapped_hand", 0),
        }
    sent = {slot.replace("notice", "announcement"): each for slot, each in delivery.get("sent", {}).items()}
    routes = {name: route for name, route in delivery.get("routes", {}).items() if name != "books"}
    announcements = list(map(_announcement, old.get("announcements", [])))
    events = [event for result in old.get("unfiled", []) for event in _pending(result, chat)]
    if lobby := old.get("inviting"):
        events.append({"subscriber": "nextgame", "event": {"type": "LobbyOpened", "version": lobby}})
    return {
        "id": {"chat": chat, "topic": max(topic, 0), "number": max(-topic, 0)},
        "table": _table(old["table"]),
        "chat": {name: old[name] for name in _CHAT.split() if name in old}
        | {
            "players": players,
            "announcements": [each for each in announcements if each["subject"]["type"] not in _CALLS],
            "reminders": [reminder for each in announcements for reminder in _reminders(each)],
            "delivery": delivery | {"sent": sent, "routes": routes},
        },
        "page": {"secret": old.get("page_secret", ""), "visits": visits},
        "languages": {
            "table": old.get("language", ""),
            "is_chosen": old.get("language_is_chosen", False),
            "people": speakers,
        },
        "events": events,
        "seen": old.get("seen", []),
    }


def _table(table: Json) -> Json:
    is_solo, link = table.pop("is_solo", False), table.pop("link", None)
    table["venue"] = {"type": "PrivateChat" if is_solo else "Group"}
    if link:
        table["venue"] = {"type": "ByLink", "is_open": link == "open"}
    if table.get("match"):
        _rewrite_match(table["match"])
    return table


def _rewrite_match(match: Json) -> None:
    deal = match["deal"]
    deal["cards"] = {"game": deal.pop("game_name"), "state": deal.pop("state")}
    match["kind"] = {"type": "Endless" if match.pop("is_endless", False) else "Fixed"}
    if steps := match.pop("lesson", None):
        match["kind"] = {"type": "Lesson", "steps": steps}
    if daily := match.pop("daily", None):
        match["kind"] = {"type": "Daily", **daily}


def _announcement(old: Json) -> Json:
    ((name, subject),) = old["subject"].items()
    if "match" in subject:
        _rewrite_match(subject["match"])
    if "is_endless" in subject:
        subject["keeps_total"] = subject.pop("is_endless")
    subject.pop("notifies", None)
    return old | {"subject": {"type": name, **subject}}


def _reminders(announcement: Json) -> Iterator[Json]:
    if about := _CALLS.get(announcement["subject"]["type"]):
        for person, name in announcement["subject"]["names"].items():
            yield {"about": about, "version": announcement["version"], "person": int(person), "name": name}


def _pending(result: Json, chat: int) -> Iterator[Json]:
    """A deal of the day was played at its player's own table, whose chat has their id."""
    if daily := result.pop("daily", None):
        kind = {"type": "Daily", **daily["daily"]}
        event = {"type": "DealStarted", "kind": kind, "people": [chat]}
        event |= {name: result[name] for name in ("game", "version", "at")}
        if finish := daily.get("finish"):
            event = {"type": "Result", **result, "kind": kind, "finishes": [finish]}
        yield {"subscriber": "daily", "event": event}
    if result["people"]:
        yield {"subscriber": "standings", "event": {"type": "Result", **result}}


def _roster(old: Json) -> Json:
    members, waiting, called = old.get("members", []), {}, {}
    for order, member in enumerate(members):  # whoever was seen last is last
        member |= {"seen": order, "counted": old.get("filed", {})}
        for career in member.get("games", {}).values():
            career["month"] = old.get("month", "")
        if member.pop("is_waiting", False):
            waiting[str(member["id"])] = member["name"]
        if lobby := member.pop("called_to", ""):
            called[str(member["id"])] = {"name": member["name"], "lobby": lobby}
    return {"waiting": waiting, "called": called, "unmoved": members}
