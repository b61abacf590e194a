"""Shortens a cold start by pausing the garbage collector. Only on Lambda is the process ours to tune."""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def on_lambda() -> bool:
    return "AWS_LAMBDA_FUNCTION_NAME" in os.environ


def entry_point(function: Callable[P, T]) -> Callable[P, T]:
    """Its first call is part of the start, since that makes the clients and imports the game."""
    started = False

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal started
        if started:
            return function(*args, **kwargs)
        started = True
        with making_what_lasts():
            return function(*args, **kwargs)

    return call


@contextmanager
def making_what_lasts() -> Iterator[None]:
    """Modules and clients never become garbage, so the collector is spared them, now and later."""
    if not (on_lambda() and gc.isenabled()):
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
