"""Why a move of Thirteen is a good one. Each reason is checked before it is given."""

from bot.chat.games.cards import faces
from bot.chat.words import _, ngettext
from engine.cards import without
from engine.thirteen import Move, View, fewest_plays, is_unbeatable, ranked


def why(view: View, move: Move) -> str:
    def plays_after(move: Move) -> int:
        return fewest_plays(without(view.hand, move.cards), view.rules)

    if not move.cards:
        plays = ranked(view)
        if not plays:
            return _("Nothing in your hand beats it.")
        if min(map(plays_after, plays)) >= plays_after(move):
            return _("Any play would break up a combination.")
        return _("It saves {cards} for later.").format(cards=faces(plays[0].cards))
    if len(move.cards) == len(view.hand):
        return _("It takes you out.")
    if is_unbeatable(view, move):
        return _("No card still out can beat it.")
    n = plays_after(move)
    return ngettext("It leaves you {n} play from out.", "It leaves you {n} plays from out.", n).format(n=n)
