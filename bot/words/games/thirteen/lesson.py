"""What the lesson of Thirteen says at each step."""

from bot.words.text import _


def said(rule: str) -> str:
    return {
        "the aim": _(
            "Be first to play all your cards. Ranks climb from 3 to K, then A, then 2."
            " Whoever has the lowest card starts. Play 3♠."
        ),
        "beating": _(
            "Each player in turn plays a higher card, or passes. Of two 9s the suit decides:"
            " ♠ is lowest, then ♣, ♦ and ♥. Play 9♥."
        ),
        "leading": _(
            "The others passed, so you lead a new round, with any shape."
            " Three or more ranks in a row, with no 2, are a straight. Play yours."
        ),
        "passing": _(
            "Only a higher straight of the same length beats that, and you have none."
            " Pass, and you sit out until the next round."
        ),
        "pairs": _(
            "Two cards of one rank are a pair, and three are a triple."
            " It takes a higher pair to beat this one. Play J♠ J♥."
        ),
        "ranks": _("You lead again. Only a 2, the highest rank, can beat your ace. Play A♥."),
        "bombs": _(
            "Four of a kind is a bomb, and so are three pairs in a row. A bomb beats a 2."
            " Play your four queens, and you are out!"
        ),
    }[rule]
