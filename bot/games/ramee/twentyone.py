"""Words what only 21-card rummy has: its jokers, value cards, special declarations, prices and rules."""

from bot.games.cards import face, faces
from bot.text import _, bold, lines, pgettext
from engine.ramee import Rules, View, assist
from engine.ramee.melds import value_cards, value_of
from engine.ramee.state import Cards


def jokers_line(view: View, mark: str) -> str:
    lower, twin, upper = value_cards(view.cut)
    return _("Jokers {mark}: every {rank}, {lower}, {upper} and JK").format(
        mark=mark, rank=bold(str(twin.rank)), lower=bold(face(lower)), upper=bold(face(upper))
    )


def countings() -> dict[str, str]:
    return {
        "outside the pure runs": _("{points}: without three pure runs, all other cards count"),
        "tunnela": _("only {points}, for the tunnelas"),
        "dublee": _("only {points}, for the dublees"),
        "jokers": _("only {points}, for the jokers"),
        "no turn": _("{points} before a first turn"),
    }


def still_needed() -> dict[str | None, str]:
    return {
        "three pure runs": _("You still need three pure runs."),
        "two pure runs": _("You still need two more pure runs."),
        "one pure run": _("You still need one more pure run."),
    }


def hand_notes(view: View, cards: Cards) -> str:
    """The special declarations that are near, and the value cards."""
    names = {
        "tunnela": pgettext("count", "Tunnelas"),
        "dublee": pgettext("count", "Dublees"),
        "jokers": pgettext("count", "Jokers"),
    }
    text = _("{kind}: {held}. With {least} you pay at most {price}, and {enough} win.")
    near = (
        text.format(kind=names[kind], held=held, least=least, enough=enough, price=view.rules.least_payment)
        for kind, held, least, enough in assist.specials_in_reach(view, cards)
    )
    return lines(*near, value_line(view, cards))


def value_line(view: View, cards: Cards) -> str:
    if not (held := assist.value_cards_in(view, cards)):
        return ""
    text = _("Value {cards}: {n} from each still in")
    return text.format(cards=faces(held), n=value_of(cards, view.cut, view.rules))


def value_paid(view: View, seat: int) -> str:
    """The value cards that a seat was paid for in a finished deal."""
    was_paid = view.winner is not None and not view.out[seat] and len(view.still_in) > 1
    return value_line(view, view.shown[seat]) if was_paid else ""


def price_labels() -> dict[str, str]:
    return {
        "least_payment": _("Six dublees"),
        "no_turn": _("No turn"),
        "value_cards 0": _("Value card"),
        # Translators: two value cards of one kind.
        "value_cards 1": _("Two alike"),
        "value_cards 2": _("Three alike"),
        "marriages 0": pgettext("price", "Marriage"),
        "marriages 1": _("2 marriages"),
        "marriages 2": _("3 marriages"),
    }


def meld_rules() -> str:
    return lines(
        _("Jokers ★ stand for any card. With 8♥ cut they are every 8, 7♥, 9♥ and JK."),
        _("Tunnela: three identical cards, K♣ K♣ K♣. It counts as a pure run."),
        _("Dublee: two identical cards, K♣ K♣. It is not a meld."),
    )


def declaring_rules() -> str:
    return lines(
        _("To declare you need three pure runs, with no joker in them."),
        _("Three tunnelas, eight dublees or eight jokers win whatever else you hold."),
    )


def losing_rules(rules: Rules) -> str:
    least = _("With two tunnelas, six dublees or seven jokers you pay at most {n}.")
    return lines(
        _("With fewer than three pure runs, every card outside them counts."),
        least.format(n=rules.least_payment),
        _("If you have had no turn you pay at most {n}.").format(n=rules.no_turn),
    )


def value_rules(rules: Rules) -> str:
    return lines(
        bold(pgettext("heading", "Value cards")),
        _("With 8♥ cut they are 7♥, 8♥ and 9♥. Each player still in at the end pays you for yours."),
        _("One, two or three of a kind: {prices}").format(prices=", ".join(map(str, rules.value_cards))),
        _("One, two or three marriages, 7♥ 8♥ 9♥: {prices}").format(
            prices=", ".join(map(str, rules.marriages))
        ),
    )
