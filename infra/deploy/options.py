"""Reads a deployment's options from the environment, and keeps them in SSM for later deploys."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from infra.deploy.account import Account
from infra.deploy.errors import DeployError
from infra.settings import USUAL_MONTHLY_DEALS, SettingsError, parse_chats, parse_monthly_deals

PARAMETER = "/thirteen/prod/options"
OFF = "none"
"""An empty value keeps the old one, so that a script's unset variable cannot open the bot to everyone."""
LEAST_CONCURRENCY = 5
"""Below this, Lambda throttles the five pollers of the queue's trigger."""
LONGEST_CHAT_LIST = 3000
"""A function's whole environment holds 4 KB, and so does the parameter."""

Options = dict[str, str]
"""By the name of the variable. One that has its default is absent."""
DEFAULTS = {"MONTHLY_DEALS": str(USUAL_MONTHLY_DEALS)}
"""Any other option is off by default."""


def _chats(text: str) -> str:
    try:
        chats = parse_chats(text)
    except SettingsError as error:
        raise DeployError(str(error)) from None
    if not chats:
        raise DeployError(f"ALLOWED_CHATS names no chat. To let every chat play, set it to {OFF}.")
    listed = ",".join(map(str, sorted(chats)))
    if len(listed) > LONGEST_CHAT_LIST:
        raise DeployError(f"ALLOWED_CHATS is too long: Lambda has room for {LONGEST_CHAT_LIST} characters.")
    return listed


def _monthly_deals(text: str) -> str:
    try:
        limit = parse_monthly_deals(text)
    except SettingsError as error:
        raise DeployError(str(error)) from None
    return OFF if limit is None else str(limit)


def _private_hands(text: str) -> str:
    if text not in ("0", "1"):
        raise DeployError(f"PRIVATE_HANDS takes 1 or 0, not {text!r}.")
    return "1" if text == "1" else ""


def _concurrency(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,6}", text) or int(text) < LEAST_CONCURRENCY:
        raise DeployError(f"MAX_CONCURRENCY takes a whole number from {LEAST_CONCURRENCY} up, not {text!r}.")
    return str(int(text))


def _email(text: str) -> str:
    if not re.fullmatch(r"[\w.%+'-]+@[\w-]+(\.[\w-]+)+", text, re.ASCII):
        raise DeployError(f"ALERT_EMAIL takes one e-mail address, not {text!r}.")
    return text


def _budget(text: str) -> str:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,2})?", text) or not float(text):
        raise DeployError(f"MONTHLY_BUDGET takes US dollars, such as 5 or 2.50, not {text!r}.")
    return text


PARSERS: dict[str, Callable[[str], str]] = {
    "ALLOWED_CHATS": _chats,
    "MONTHLY_DEALS": _monthly_deals,
    "PRIVATE_HANDS": _private_hands,
    "MAX_CONCURRENCY": _concurrency,
    "ALERT_EMAIL": _email,
    "MONTHLY_BUDGET": _budget,
}


def choose(before: Options, environment: Mapping[str, str]) -> Options:
    chosen: Options = {}
    for name, read in PARSERS.items():
        text = environment.get(name, "").strip() or before.get(name, "")
        if text and (name in DEFAULTS or text.lower() != OFF) and (value := read(text)):
            chosen[name] = value
    if "MONTHLY_BUDGET" in chosen and "ALERT_EMAIL" not in chosen:
        raise DeployError(
            f"MONTHLY_BUDGET needs an ALERT_EMAIL to write to. Set one, or MONTHLY_BUDGET={OFF}."
        )
    return chosen


def load(account: Account) -> Options:
    ssm = account.session.client("ssm")
    try:
        stored = json.loads(ssm.get_parameter(Name=PARAMETER)["Parameter"]["Value"])
        return {name: str(value) for name, value in stored.items()}
    except ssm.exceptions.ParameterNotFound:
        return {}
    except (ValueError, AttributeError):
        raise DeployError(
            f"The SSM parameter {PARAMETER} is damaged. Delete it, and give every option again."
        ) from None


def save(account: Account, options: Options) -> None:
    ssm = account.session.client("ssm")
    ssm.put_parameter(Name=PARAMETER, Value=json.dumps(options), Type="String", Overwrite=True)


def delete(account: Account) -> None:
    ssm = account.session.client("ssm")
    with suppress(ssm.exceptions.ParameterNotFound):
        ssm.delete_parameter(Name=PARAMETER)
