"""Words every move of a deal, as the whole table saw it."""

import re
from itertools import accumulate

from bot.table.deal import Deal
from bot.words.games import WORDS
from bot.words.games.contract import Names
from bot.words.text import _, length

_BOLD = re.compile(r"</?b>")


def log_lines(deal: Deal, names: Names, room: int) -> list[str]:
    """A heading, and then as many turns as there is room for, the latest first."""
    # Telegram keeps only a hundred pieces of markup in one message.
    turns = [_BOLD.sub("", line) for line in reversed(WORDS[deal.game_name].log(deal.view(None), names))]
    if not turns:
        return []
    heading, more = _("Moves, latest first"), _("… and more before that.")
    sizes = accumulate((length(line) + 1 for line in turns), initial=length(heading + more) + 1)
    fitting = max(0, sum(size <= room for size in sizes) - 1)
    return [heading, *turns[:fitting], *[more] * (fitting < len(turns))]
