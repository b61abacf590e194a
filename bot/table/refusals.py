"""Why a table refuses an intent: a code with its facts, which each front end puts in its own words."""

from enum import StrEnum, auto


class Code(StrEnum):
    """The reasons for refusing. Where one has facts, its docstring says what they are."""

    NO_GAME = auto()
    MATCH_IS_ON = auto()
    OTHER_LOBBY = auto()
    UNKNOWN_PRESET = auto()
    """`detail` is the game."""
    NO_SUCH_CHOICE = auto()
    BAD_LENGTH = auto()
    """`number` is the most that a match's length may be, or 0 if these rules have no such choice."""
    TOO_MANY_FOR_PRESET = auto()
    """`number` is the most that it seats."""
    TOO_FEW_PLAYERS = auto()
    HOST_DEALS = auto()
    """`name` is the host's, and `number` the seconds until anyone may."""
    ALREADY_DEALT = auto()
    NEXT_DEAL_TAKEN = auto()
    REMATCH_TAKEN = auto()
    MOVED_ON = auto()
    MONTHLY_LIMIT = auto()
    """`number` is the time at which the month ends."""

    ANONYMOUS = auto()
    TABLE_FULL = auto()
    WAS_REMOVED = auto()
    BANNED = auto()
    NOT_SEATED = auto()
    SEATED_NEXT_DEAL = auto()
    SEATED_NEXT_MATCH = auto()
    WAITING = auto()
    """`number` is their place on the waiting list."""
    CANNOT_REJOIN = auto()
    MAY_REJOIN = auto()
    """`name` is whose chance it is, and `number` the seconds that they have left."""
    HAS_NO_SAY = auto()
    NO_SEAT_TO_LEAVE = auto()
    NO_COMPUTER = auto()

    ONLY_ADMINS_OPEN = auto()
    ONLY_HOST_ENDS = auto()
    """`name` is the host's."""
    ONLY_HOST_REMOVES = auto()
    """`name` is the host's."""
    ONLY_HOST_CLOSES = auto()
    """`name` is the host's."""
    RUNS_ITSELF = auto()
    LINK_CLOSED = auto()
    ALREADY_LEFT = auto()

    NOTHING_TO_PAUSE = auto()
    NOT_PAUSED = auto()
    PAUSED = auto()

    DEAL_IS_OVER = auto()
    NOT_IN_DEAL = auto()
    EARLIER_TURN = auto()
    NOT_YOUR_TURN = auto()
    NO_SUCH_MOVE = auto()
    ILLEGAL_MOVE = auto()
    """`detail` is the game's own reason."""
    HINTS_OFF = auto()
    NOT_THE_LESSON = auto()
    DAILY_PLAYED = auto()


_STALE = {
    Code.ALREADY_DEALT,
    Code.NEXT_DEAL_TAKEN,
    Code.REMATCH_TAKEN,
    Code.MOVED_ON,
    Code.NO_COMPUTER,
    Code.ALREADY_LEFT,
    Code.DEAL_IS_OVER,
    Code.EARLIER_TURN,
}


class Refusal(Exception):
    """The table will not do what was asked, and is unchanged."""

    def __init__(self, code: Code, *, name: str = "", number: int = 0, detail: str = "") -> None:
        super().__init__(code)
        self.code, self.name, self.number, self.detail = code, name, number, detail

    @property
    def is_stale(self) -> bool:
        """Whether the table has moved on since the sender looked at it."""
        return self.code in _STALE
