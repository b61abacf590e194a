"""What the lesson of Ramee says at each step."""

from bot.words.text import _


def said(rule: str) -> str:
    return {
        "the aim": _(
            "Be first to put all your cards into melds. One kind is a run: three or more in a row,"
            " of one suit. The open card makes a run with 4♥ 5♥. Take 6♥."
        ),
        "discarding": _("Each turn you draw one card, then discard one. K♦ goes with nothing. Discard it."),
        "the stock": _("The open card is no use this time. Draw an unseen card from the stock instead."),
        "sets": _(
            "Three or more of one rank are a set, the other kind of meld. You have three 7s. Discard J♥."
        ),
        "jokers": _(
            "A 9 was cut, so every 9 is a joker, and stands for any card. Your 9♦ makes a run of 10♠ and Q♠."
            " Only A♥ is left over. Draw from the stock."
        ),
        "declaring": _(
            "5♣ lengthens a run, so all but A♥ are in melds. You also need one pure run, with no joker,"
            " and you have two. Declare, and win!"
        ),
    }[rule]
