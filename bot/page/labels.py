"""The table page's own fixed words, which it fetches once."""

from bot.games.house.cards import name
from bot.text import _, pgettext
from engine import house
from engine.cards import JOKER, PACK


def labels() -> dict[str, str]:
    """The page fills in each `{blank}`. A card's key is the card, and its word is for screen readers."""
    return {
        "menu": pgettext("button", "Menu"),
        "close": pgettext("button", "Close"),
        "cancel": pgettext("button", "Cancel"),
        "rules": pgettext("button", "Rules"),
        "share": _("Share link"),
        "score": _("Tonight's score sheet"),
        "standings": pgettext("heading", "Standings"),
        "review": pgettext("button", "Review"),
        "teach": _("Teach me"),
        "fairness": _("🔒 A fair shuffle"),
        "fourColour": _("Four-colour deck"),
        "reconnecting": pgettext("the page is", "Reconnecting…"),
        "failed": _("That did not work. Please try again."),
        "sending": pgettext("the page is", "Sending…"),
        "expired": _("This page has expired. Open the table again, or play on in the chat."),
        "toChat": pgettext("button", "Play in the chat"),
        "tooOld": _("This phone's browser is too old for this page. Close it, and play in the chat."),
        "toGroup": pgettext("button", "Join in the group"),
        "react": _("Send a reaction"),
        "sounds": pgettext("button", "Sounds"),
        "lastResult": _("The last result"),
        "dealtAgain": _("The next deal has begun."),
        "movedOn": _("The table has moved on."),
        "toTable": pgettext("button", "Back to the table"),
        "about thirteen": _("Beat the last play, and be first to run out of cards."),
        "about ramee": _("Draw and discard until your hand is all runs and sets."),
        "about house": _("Lay sets, roll the die, and keep clear of the Devil."),
        "settings": _("More rules"),
        "houseRules": _("House rules"),
        "log": _("This deal so far"),
        "moves": _("Moves, latest first"),
        "noMoves": _("Nobody has moved yet."),
        "yourTurn": _("Your turn"),
        "toMove": _("to move"),
        "cardsHeld": _("Cards: {n}"),
        "yourHand": _("Your hand"),
        "hint": pgettext("button", "Hint"),
        "clear": pgettext("button", "Clear"),
        "pass": pgettext("button", "Pass"),
        "toBeat": _("The play to beat"),
        "stock": pgettext("pile", "Stock"),
        "openPile": pgettext("pile", "Open"),
        "cut": pgettext("pile", "Cut"),
        "discards": _("The open pile, latest first"),
        "taken": _("Taken from the open pile"),
        "arrange": pgettext("button", "Arrange"),
        "bySuit": pgettext("sorts the hand", "By suit"),
        "byRank": pgettext("sorts the hand", "By rank"),
        "newGroup": _("New group"),
        "moveTo": _("Move to the group of {cards}"),
        "asJoker": _("{card}, a joker"),
        "deck": pgettext("pile", "Deck"),
        "die": pgettext("to roll", "Die"),
        "sets": _("Sets laid"),
        "setsLaid": _("Sets laid: {n}"),
        "total": _("total {n}"),
        **_playing_cards(),
        **{str(card): name(card) for card in house.PACK},
    }


def _playing_cards() -> dict[str, str]:
    courts = {
        "J": pgettext("rank", "jack"),
        "Q": pgettext("rank", "queen"),
        "K": pgettext("rank", "king"),
        "A": pgettext("rank", "ace"),
    }
    suits = {
        "S": _("{rank} of spades"),
        "C": _("{rank} of clubs"),
        "D": _("{rank} of diamonds"),
        "H": _("{rank} of hearts"),
    }
    names = {card: suits[card[-1]].format(rank=courts.get(card[:-1], card[:-1])) for card in map(str, PACK)}
    return names | {str(JOKER): pgettext("card", "joker")}
