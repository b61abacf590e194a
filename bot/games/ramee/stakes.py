"""Words what is played for in Ramee: a plain match, a pool, or chips."""

from bot.text import _, count_deals, dotted, ngettext, pgettext, signed, unbroken
from engine.ramee import Rules, View, assist
from engine.ramee.scoring import highest_to_rejoin


def count_chips(n: int) -> str:
    return ngettext("{n} chip", "{n} chips", abs(n)).format(n=str(n).replace("-", "−"))


def match_goal(rules: Rules) -> str:
    if rules.tie_break:
        return pgettext("a deal", "tie-break")
    if rules.limit:
        return _("pool, out at {n}").format(n=rules.limit)
    if rules.chips:
        return ngettext("{n} deal for chips", "{n} deals for chips", rules.deals).format(n=rules.deals)
    return count_deals(rules.deals) if rules.deals > 1 else ""


def drop_label(view: View) -> str:
    cost = view.drop_cost or 0
    if view.rules.tie_break:
        return _("Drop out of the tie-break")
    if view.seat is not None and view.knocks_out(view.seat, cost):
        return _("Drop, and go out of the pool")
    if view.rules.chips:
        return _("Drop out and pay {chips}").format(chips=count_chips(cost))
    return (_("Drop out and add {n}") if view.rules.limit else _("Drop out and lose {n}")).format(n=cost)


def unchecked_declaration(view: View) -> str:
    if view.rules.tie_break:
        return _("Declare, and be out if wrong")
    if view.seat is not None and view.knocks_out(view.seat, view.rules.wrong_declaration):
        return _("Declare, and go out of the pool if wrong")
    return _("Declare, and lose {n} if wrong").format(n=view.rules.wrong_declaration)


def made_of(view: View, seat: int) -> str:
    """What a seat's score in a finished deal is made of."""
    names = (
        pgettext("part of a score", "cards"),
        pgettext("part of a score", "drop"),
        pgettext("part of a score", "wrong show"),
        pgettext("part of a score", "value"),
    )
    parts = zip(names, assist.payment(view, seat), strict=True)
    return dotted(*(unbroken(f"{name} {signed(points)}") for name, points in parts if points))


def pool_rules(rules: Rules) -> list[str]:
    highest = highest_to_rejoin(rules)
    return [
        _("You are out at {n} points or more. The last player in wins the match.").format(n=rules.limit),
        ""
        if highest is None
        else _(
            "You may rejoin once, before the next deal, if two are still in and none of them is above {n}."
            " You start on the highest total plus 1."
        ).format(n=highest),
    ]


def chip_rules(rules: Rules) -> list[str]:
    return [
        _("Everyone starts with {chips}, and a point costs a chip.").format(
            chips=count_chips(rules.chips * rules.deals)
        ),
        _("Whoever has the most chips after deal {n} wins the match.").format(n=rules.deals),
        _("Those level on the most play a tie-break. It moves no chips, and its winner takes the match."),
    ]
