"""The time zones that a group can choose from, as minutes east of UTC, by part of the world."""

from bot.words.text import _, pgettext

AREAS = {
    "asia": (180, 210, 240, 270, 300, 330, 345, 360, 390, 420, 480, 540),
    "europe": (-60, 0, 60, 120, 180, 240),
    "americas": (-600, -540, -480, -420, -360, -300, -240, -210, -180, -150, -120),
    "pacific": (480, 525, 570, 600, 630, 660, 720, 765, 780, 825, 840, -660, -600, -570),
}
OFFSETS = {offset for offsets in AREAS.values() for offset in offsets}


def area_name(area: str) -> str:
    return {
        "asia": pgettext("part of the world", "Asia"),
        "europe": _("Europe and Africa"),
        "americas": _("The Americas"),
        "pacific": _("Australia and the Pacific"),
    }[area]


def zone_name(offset: int) -> str:
    """Such as `UTC+5:30`."""
    hours, minutes = divmod(abs(offset), 60)
    return f"UTC{'−' if offset < 0 else '+'}{hours}{f':{minutes}' * bool(minutes)}" if offset else "UTC"
