"""The settings, which all come from the environment."""

import os
import re
from dataclasses import dataclass, field

TELEGRAM_API = "https://api.telegram.org"
USUAL_MONTHLY_DEALS = 10_000


class SettingsError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    username: str = ""
    webhook_secret: str = field(default="", repr=False)
    secrets_parameter: str = ""
    api_url: str = TELEGRAM_API
    app_url: str = ""
    socket_url: str = ""
    table_name: str = ""
    queue_url: str = ""
    sqlite_path: str = ""
    allowed_chats: frozenset[int] | None = None
    """None lets every chat play."""
    monthly_deals: int | None = USUAL_MONTHLY_DEALS
    """None is no limit."""
    private_hands: bool = False
    aws_endpoints: tuple[str, ...] = ()
    """boto3 reads these itself. They are here so that other endpoints get other clients."""

    @classmethod
    def from_env(cls) -> "Settings":
        def read(name: str) -> str:
            return os.environ.get(name, "").strip()

        return cls(
            token=read("TELEGRAM_BOT_TOKEN"),
            username=read("TELEGRAM_BOT_USERNAME").removeprefix("@"),
            webhook_secret=read("WEBHOOK_SECRET"),
            secrets_parameter=read("SECRETS_PARAMETER"),
            api_url=read("TELEGRAM_API_URL").rstrip("/") or TELEGRAM_API,
            app_url=read("APP_URL").rstrip("/"),
            socket_url=read("SOCKET_URL").rstrip("/"),
            table_name=read("TABLE_NAME"),
            queue_url=read("CLOCK_QUEUE_URL"),
            sqlite_path=read("SQLITE_PATH"),
            allowed_chats=parse_chats(read("ALLOWED_CHATS")),
            monthly_deals=parse_monthly_deals(read("MONTHLY_DEALS")),
            private_hands=read("PRIVATE_HANDS").lower() in ("1", "true", "yes", "on"),
            aws_endpoints=tuple(read(f"AWS_ENDPOINT_URL{end}") for end in ("", "_DYNAMODB", "_SQS", "_SSM")),
        )


def parse_chats(text: str) -> frozenset[int] | None:
    words = re.findall(r"[^\s,;]+", text.replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,20}", word):
            raise SettingsError(f"ALLOWED_CHATS takes chat ids such as -1001234567890, not {word!r}")
    return frozenset(map(int, words)) if words else None


def parse_monthly_deals(text: str) -> int | None:
    if text.lower() == "none":
        return None
    if not re.fullmatch(r"[0-9]{0,12}|[0-9]{1,3}([,_][0-9]{3}){1,3}", text):
        raise SettingsError(f"MONTHLY_DEALS takes a whole number such as 20000, or none, not {text!r}")
    return int(text.replace(",", "")) if text else USUAL_MONTHLY_DEALS
