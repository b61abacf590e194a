"""The message that answers /score."""

from bot.chat.screen import PublicScreen
from bot.chat.screens.table import my_hand_button
from bot.chat.state import ChatState
from bot.table.sheet import shortened
from bot.table.state import Phase
from bot.words.sheet import best_moment, deal_by_deal, no_scores, sheet_title, totals, totals_in_a_line
from bot.words.text import LONGEST_MESSAGE, _, bold, folded, length, lines, paragraphs, quote

MOST_UNFOLDED = 6


def score_page(chat: ChatState) -> PublicScreen:
    """A chat opens at its end, so the latest sheet's totals come last."""
    if not chat.table.sheets:
        return PublicScreen(no_scores())
    *earlier, sheet = chat.table.sheets

    def text(deals: list[str]) -> str:
        return paragraphs(
            *(lines(sheet_title(each), totals_in_a_line(each)) for each in earlier),
            lines(sheet_title(sheet), folded(*deals) if len(deals) > MOST_UNFOLDED else quote(deals)),
            lines(bold(_("The evening's totals")), totals(sheet)),
            best_moment(sheet),
        )

    rows = sheet.rows
    while length(page := text(deal_by_deal(sheet, rows))) > LONGEST_MESSAGE and len(rows) > 1:
        rows = shortened(rows, spared=(len(rows) - 1) // 2)
    # The page pushes the hand out of sight, so it carries the way back.
    return PublicScreen(page, [[my_hand_button(chat)]] if chat.table.phase is Phase.PLAYING else [])
