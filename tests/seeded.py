"""Repeatable deals: the bot's fresh random bytes, drawn from a seed instead."""

import secrets
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace
from unittest import mock

from bot.app import delivery, transaction
from bot.table import lobby, seats


@contextmanager
def seeded_secrets(seed):
    seeds, holders = Random(f"seeds {seed}"), Random(f"holders {seed}")
    fake = SimpleNamespace(token_bytes=seeds.randbytes, token_hex=lambda size: holders.randbytes(size).hex())
    with mock.patch.object(transaction, "secrets", fake), mock.patch.object(delivery, "secrets", fake):
        yield


def fix_every_shuffle():
    """For a whole process on the real clock, where the order of calls and the ids of taps vary."""
    fixed = SimpleNamespace(token_bytes=lambda size: Random(0).randbytes(size), token_hex=secrets.token_hex)
    transaction.secrets = delivery.secrets = fixed
    lobby.mix_in = seats.mix_in = lambda table, tap: None
