"""Words a lobby's choices: the pace, the computers' levels, and the house rules."""

from bot.games import WORDS
from bot.table.choices import ENDLESS, Pace
from bot.table.state import USUAL_SEATS, Table
from bot.text import _, bold, dotted, ngettext, paragraphs, pgettext, unbroken
from bot.words.kinds import kind_words
from bot.words.presets import preset_name
from engine.game import Setting
from engine.options import option_in

STEPS = (-10, -1, 1, 10)


def pace_name(pace: Pace) -> str:
    return {
        Pace.RELAXED: _("2 min a turn"),
        Pace.FAST: _("45 s a turn"),
        Pace.BLITZ: _("20 s a turn"),
        Pace.UNTIMED: pgettext("pace", "untimed"),
        Pace.SLOW: _("a day a turn"),
    }[pace]


def pace_label(pace: Pace) -> str:
    return {
        Pace.RELAXED: _("Pace: relaxed, 2 min a turn"),
        Pace.FAST: _("Pace: fast, 45 s a turn"),
        Pace.BLITZ: _("Pace: blitz, 20 s a turn"),
        Pace.UNTIMED: _("Pace: untimed"),
        Pace.SLOW: _("Pace: slow, a day a turn"),
    }[pace]


def prices_of(table: Table) -> dict[str, int]:
    rules = table.game.dump_rules(table.rules)
    return {price: option_in(rules, price) for price in table.game.menu(table.rules).prices}


def changed_prices(table: Table) -> str:
    """The house rules that are not the preset's own, if there are any."""
    game = table.game
    usual = game.dump_rules(game.presets[table.choices.setup_of(game).preset])
    changed = [
        unbroken(f"{WORDS[game.name].price_label(price)} {value}")
        for price, value in prices_of(table).items()
        if value != option_in(usual, price)
    ]
    return _("House rules: {prices}").format(prices=dotted(*changed)) if changed else ""


def level_name(level: str) -> str:
    return {
        "easy": pgettext("computer level", "easy"),
        "normal": pgettext("computer level", "normal"),
        "hard": pgettext("computer level", "hard"),
        "expert": pgettext("computer level", "expert"),
    }[level]


def hints_label(on: bool) -> str:
    return _("Hints: on") if on else _("Hints: off, unless alone")


def rules_text(table: Table) -> str:
    """How this table plays its game."""
    game, words, rules = table.game, WORDS[table.game.name], table.rules
    counts, seats = table.seat_counts, len(table.seats) or USUAL_SEATS
    title = dotted(bold(words.title()), preset_name(game, table.preset))
    page = words.rules_page(rules, min(max(seats, counts[0]), counts[-1]))
    return paragraphs(title, page, kind_words(table.kind).rules_note(), pace_label(table.pace))


def stepped(value: int, step: int, numbers: range) -> int:
    return min(max(value + step, numbers[0]), numbers[-1])


def deal_with_computers(n: int) -> str:
    return ngettext("Deal with {n} computer", "Deal with {n} computers", n).format(n=n)


def summary(table: Table) -> str:
    words, rules = WORDS[table.game.name], table.rules
    goal = _("deal after deal, until you stop") if table.kind.runs_until_stopped else words.match_goal(rules)
    return words.summary(rules, max(len(table.seats), table.seat_counts[0]), goal)


def switch_label(table: Table, switch: str, value: Setting) -> str:
    return _("Match: endless") if value == ENDLESS else WORDS[table.game.name].switch_label(switch, value)


def rotation_label(on: bool) -> str:
    return _("If friends wait: loser gives way") if on else _("If friends wait: all keep seats")
