"""Repeatable deals: the bot's fresh random bytes, drawn from a seed instead."""

from random import Random
from types import SimpleNamespace
from unittest import mock

from infra import transaction


def seeded_secrets(seed):
    seeds, holders = Random(f"seeds {seed}"), Random(f"holders {seed}")
    fake = SimpleNamespace(token_bytes=seeds.randbytes, token_hex=lambda size: holders.randbytes(size).hex())
    return mock.patch.object(transaction, "secrets", fake)
