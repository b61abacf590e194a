"""Checks the photos and documents that the bot uploads to the local Telegram."""

import hashlib
import struct
from dataclasses import dataclass, field
from typing import Any

from infra.sandbox.errors import bad_request

LARGEST_UPLOAD = 50 * 2**20

_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_MOST_WIDTH_AND_HEIGHT = 10_000
_MOST_OBLONG = 20


@dataclass(frozen=True, slots=True)
class File:
    """Holds a photo or document that the bot has uploaded."""

    name: str
    content: bytes = field(repr=False)
    size: tuple[int, int] | None = None
    """Width and height, if it was sent as a photo."""

    def json(self) -> dict[str, Any]:
        """The field that it adds to a message."""
        id = hashlib.sha256(self.content).hexdigest()
        file = {"file_id": id, "file_unique_id": id[:16], "file_size": len(self.content)}
        if self.size:
            return {"photo": [{**file, "width": self.size[0], "height": self.size[1]}]}
        return {"document": {**file, "file_name": self.name}}


def uploaded(params: dict[str, Any], kind: str) -> File:
    file = params.get(kind)
    if file is None:
        raise bad_request(f"there is no {kind} in the request")
    if not isinstance(file, File):
        raise bad_request("wrong file identifier/HTTP URL specified")
    if not file.content:
        raise bad_request("file must be non-empty")
    return file


def as_photo(file: File) -> File:
    start, dimensions = file.content[:16], file.content[16:24]
    if start != _PNG_START or len(dimensions) < 8:
        raise bad_request("IMAGE_PROCESS_FAILED")
    size = struct.unpack(">II", dimensions)
    if sum(size) > _MOST_WIDTH_AND_HEIGHT or max(size) > _MOST_OBLONG * min(size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    return File(file.name, file.content, size)
