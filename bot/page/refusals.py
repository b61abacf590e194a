"""Words the refusals that only the table page meets."""

from bot.words.text import _


def unreadable_table() -> str:
    return _("I cannot read this table. Send /table in its chat to start afresh.")


def not_a_member() -> str:
    return _("Only members of the group can sit here. If you are one, tap Join in the group.")
