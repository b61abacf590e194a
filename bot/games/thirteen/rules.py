"""Writes the page that tells players the rules in force at their table of Thirteen, with examples."""

from bot.games.thirteen.stakes import price_label
from bot.text import _, bold, dotted, lines, paragraphs, pgettext, unbroken
from engine.options import dump_rules, option_in
from engine.thirteen import Rules
from engine.thirteen.rules import chop_prices, packs, passes_unasked


def scoring_name(scoring: str) -> str:
    return {"winner": _("winner scores"), "places": _("3, 2, 1 by place"), "cards": _("pay per card")}[
        scoring
    ]


def scoring_summary(rules: Rules) -> str:
    if not rules.has_prices:
        return scoring_name(rules.scoring)
    return _("by place, with chops") if rules.scoring == "places" else _("per card, with chops")


def instant_hand(reason: str) -> str:
    return {
        "four 2s": _("four 2s"),
        "3 to A": _("every rank from 3 to A"),
        "3 to A and a 2": _("every rank from 3 to A and a 2"),
        "3 to A in one suit": _("3 to A in one suit"),
        "six pairs": _("six pairs"),
        "three triples": _("three triples"),
        "five pairs in a row": _("five pairs in a row"),
    }[reason]


def rules_page(rules: Rules, seats: int) -> str:
    return paragraphs(
        lines(
            _("Be first to shed your 13 cards."),
            _("Low to high: 3 4 5 6 7 8 9 10 J Q K A 2, and within a rank ♠ ♣ ♦ ♥."),
            _("Two packs are used. An equal card does not beat.") if packs(seats) > 1 else "",
        ),
        lines(bold(pgettext("heading", "Plays")), *_plays(rules)),
        lines(
            bold(pgettext("heading", "Turns")),
            _("The lowest card dealt opens, in a play that holds it."),
            _("In later deals the last winner opens, with any play.") if rules.winner_opens else "",
            *_answers(rules),
            _("A pass lasts for the round. When all others have passed, you lead anything."),
            _("If you have no play, I pass for you.") if passes_unasked(rules, seats) else "",
        ),
        lines(bold(pgettext("heading", "Bombs")), *_bombs(rules)),
        lines(bold(pgettext("heading", "Chops and leftovers")), *_chops(rules)) if rules.has_prices else "",
        lines(bold(pgettext("heading", "Winning")), *_winning(rules)),
        _("Northern rules vary, and no northern player has checked these.") if rules.northern else "",
    )


def _plays(rules: Rules) -> list[str]:
    if rules.northern:
        return [
            _("Single, triple or quad: 8♠ 8♣ 8♥"),
            _("Pair of one colour: 8♦ 8♥, but not 8♠ 8♥"),
            _("Straight of 3 or more in one suit, no 2s: 4♣ 5♣ 6♣"),
        ]
    return [
        _("Single, pair, triple or quad: 8♠ 8♥"),
        _("Straight of 3 or more, no 2s: 4♣ 5♥ 6♠"),
        _("Pair run of 3 pairs, no 2s: 5♠ 5♦ 6♣ 6♥ 7♠ 7♦")
        if rules.longest_pair_run
        else _("Pair run of 3 or more pairs, no 2s: 5♠ 5♦ 6♣ 6♥ 7♠ 7♦"),
    ]


def _answers(rules: Rules) -> list[str]:
    if rules.northern:
        return [
            _(
                "Play the same shape, length and suits, but higher, or pass: "
                "9♦ beats 7♦, and K♥ does not. J♦ J♥ beats 5♦ 5♥, and Q♠ Q♣ does not."
            ),
            _("2s need not follow suit, and any two are a pair: 2♠ beats A♥, and 2♠ 2♥ beats A♦ A♥."),
            _("You may not be left with only 2s: from 9♦ 2♣, play 2♣ first."),
        ]
    return [_("Play the same shape and length with a higher top card, or pass: 4♠ 4♥ beats 4♣ 4♦.")]


def _bombs(rules: Rules) -> list[str]:
    if rules.northern:
        return [_("A quad is the only bomb. It beats one 2, or a lower quad: 4♠ 4♣ 4♦ 4♥ beats 2♥.")]
    text = [_("A quad or a pair run beats one 2: 4♠ 4♣ 4♦ 4♥ beats 2♥, but not A♥.")]
    if rules.quad_takes_two_twos:
        text.append(_("A quad beats two 2s."))
    if rules.pairs_take_many_twos:
        text.append(_("A run of 4 or more pairs beats two 2s, and of 5 or more three 2s."))
    if rules.bomb_ladder:
        text.append(_("A bigger bomb beats a smaller: 3 pairs, then a quad, then 4, 5 and 6 pairs."))
    if rules.chop_after_pass:
        text.append(
            _("Four or more pairs in a row may chop even after a pass. I ask you again whenever yours can.")
        )
    return text


def _chops(rules: Rules) -> list[str]:
    dumped = dump_rules(rules)
    prices = (unbroken(f"{price_label(price)}: {option_in(dumped, price)}") for price in chop_prices(rules))
    return [
        _("Prices: {prices}").format(prices=dotted(*prices)),
        _(
            "A bomb played on 2s or on a bomb is a chop. The last player chopped in a round pays the last "
            "chopper for every play chopped in it."
        ),
        _("Chopping the play that took somebody out is free."),
        _("Leftovers are the 2s and bombs still in a hand at the end, at the same prices."),
        _(
            "If you have played no card when the first goes out, you are frozen: you stop, and pay the "
            "winner {n} and your leftovers."
        ).format(n=rules.frozen_price),
    ]


def _payments(rules: Rules) -> list[str]:
    if rules.scoring == "cards":
        text = _("The first out ends the deal. Each other player pays them {n} a card, and leftovers.")
        return [text.format(n=rules.card_price)]
    first, second = rules.place_prices
    return [
        text.format(first=first, second=second)
        for text in (
            _("The last pays the first {first}. With four players, the third pays the second {second}."),
            _(
                "If anyone is frozen, places pay nothing, except that an unfrozen third "
                "pays the second {second}."
            ),
            _("The player left with cards pays their leftovers to the one placed just above."),
        )
    ]


def _winning(rules: Rules) -> list[str]:
    text = (
        _payments(rules)
        if rules.has_prices
        else [
            {
                "winner": _("The first out scores 1, and the deal ends."),
                "places": _("The first three out score 3, 2 and 1. The last player left scores nothing."),
                "cards": _("The first out collects 1 for each card that the others hold, and 3 for a 2."),
            }[rules.scoring]
        ]
    )
    if rules.target:
        text.append(_("The first to {n} points wins the match.").format(n=rules.target))
    if rules.instant_wins:
        hands = "; ".join(map(instant_hand, rules.instant_hands))
        text.append(_("You win at once if you are dealt: {hands}.").format(hands=hands))
        if rules.has_prices:
            paid = _("An instant win is paid {n} by each player, and nothing else is paid.")
            text.append(paid.format(n=rules.instant_price))
    return text
