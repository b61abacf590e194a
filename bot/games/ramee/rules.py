"""Writes the page that tells players the rules in force at their table of Ramee, with examples."""

from bot.games.ramee import twentyone
from bot.games.ramee.stakes import chip_rules, pool_rules
from bot.text import _, bold, count_cards, lines, ngettext, paragraphs, pgettext
from engine.ramee import Rules
from engine.ramee.rules import allows_dropping, hand_size, packs


def table_gets(rules: Rules, seats: int) -> str:
    n = packs(rules, seats)
    return _("{seats} players: {cards}, {packs}").format(
        seats=seats,
        cards=count_cards(hand_size(rules, seats)),
        packs=ngettext("{n} pack", "{n} packs", n).format(n=n),
    )


def rules_page(rules: Rules, seats: int) -> str:
    return paragraphs(
        lines(_("Put your whole hand into melds, then declare."), table_gets(rules, seats)),
        lines(
            bold(pgettext("heading", "Turns")),
            _("Draw from the stock or take the open card, then discard one."),
            "" if rules.may_take_jokers else _("A discarded joker cannot be taken."),
            _drops(rules, seats),
        ),
        lines(bold(pgettext("heading", "Melds")), *_melds(rules)),
        lines(bold(pgettext("heading", "Winning")), *_winning(rules)),
        twentyone.value_rules(rules) if rules.twenty_one else "",
        _match(rules),
    )


def _match(rules: Rules) -> str:
    if not (rules.limit or rules.chips):
        return ""
    return lines(bold(_("The match")), *(pool_rules(rules) if rules.limit else chip_rules(rules)))


def _drops(rules: Rules, seats: int) -> str:
    if not rules.drop_costs or not allows_dropping(rules, seats):
        return ""
    text = _("Before you draw you may drop out: for {first} on your first turn, or {later} after it.")
    return lines(
        text.format(first=rules.drop_costs[0], later=rules.drop_costs[1]),
        "" if rules.two_may_drop else _("Nobody may drop out of a deal between two."),
    )


def _melds(rules: Rules) -> list[str]:
    return [
        _("Run: 3 or more of a suit in a row, with the ace high or low: A♠ 2♠ 3♠"),
        _("Set: 3 or 4 of a rank, in different suits: K♠ K♦ K♥")
        if rules.strict_sets
        else _("Set: 3 or more of a rank: K♠ K♦ K♥"),
        twentyone.meld_rules()
        if rules.twenty_one
        else _("One rank is cut as jokers ★. Those and JK stand for any card: 5♥ JK★ 7♥"),
        _("A meld may hold any number of jokers.") if rules.many_jokers else _("A meld may hold one joker."),
    ]


def _winning(rules: Rules) -> list[str]:
    return [
        twentyone.declaring_rules()
        if rules.twenty_one
        else _("To declare you need two runs, one of them with no joker.")
        if rules.runs_needed > 1
        else _("To declare you need one run with no joker."),
        _("Losers add points for cards outside melds: 10 for A, K, Q and J, and the rest their pips.")
        if rules.limit
        else _(
            "Losers pay the winner for cards outside melds: 10 for A, K, Q and J, and the rest their pips."
        ),
        _("A joker counts {n}.").format(n=rules.joker_points),
        twentyone.losing_rules(rules)
        if rules.twenty_one
        else _("With no pure run every card counts, and with no second run all but the pure run do.")
        if rules.melds_need_runs
        else "",
        _("No hand counts more than {n}.").format(n=rules.cap) if rules.cap else "",
        _("I arrange your hand, and offer Declare when it is complete.")
        if rules.assist
        else _("A wrong declaration costs {n}.").format(n=rules.wrong_declaration),
        _("The highest total after {n} deals wins the match.").format(n=rules.deals)
        if rules.deals > 1 and not (rules.limit or rules.chips)
        else "",
    ]
