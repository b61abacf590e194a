"""Builds the error replies with which the local Telegram refuses a Bot API call."""

from typing import Any


class ApiError(Exception):
    """Refuses a Bot API call, with the HTTP status and the reply that Telegram would give."""

    def __init__(self, status: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.status = status
        self.reply: dict[str, Any] = {"ok": False, "error_code": status, "description": description}
        if parameters:
            self.reply["parameters"] = parameters


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def not_found() -> ApiError:
    return ApiError(404, "Not Found")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
