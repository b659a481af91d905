"""Text made safe for the database, on entry, and for the terminal, on exit."""

import json
import re
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_SURROGATE = re.compile("[\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-?]*[ -/]*[@-~]"  # colour and cursor sequences
    "|\x1b\\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\\\)"  # titles, links, the clipboard
    "|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def clean(text: str) -> str:
    """Drop NUL, which Postgres refuses, and replace lone surrogates, which UTF-8 cannot hold."""
    return _SURROGATE.sub("\ufffd", text.replace("\x00", ""))


def without_colour(output: str) -> str:
    """A program's output, less its colour and cursor sequences."""
    return _COLOUR.sub("", output) if "\x1b" in output else output


def printable(text: str) -> str:
    """Drop whatever a terminal would obey rather than show. Line breaks and tabs stay."""
    return _UNPRINTABLE.sub("", text)


def decode_json(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    """Decode JSON into values whose strings are all clean. Raises `msgspec.DecodeError` where it is not JSON.

    msgspec refuses lone surrogates and stray bytes, both of which the client writes, so those take a slower road.
    """
    if b"\\u0000" not in data:
        try:
            return decoder.decode(data)
        except msgspec.ValidationError:
            raise
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            pass
    try:
        return decoder.decode(msgspec.json.encode(_clean_all(json.loads(data.decode(errors="replace")))))
    except (ValueError, RecursionError) as error:
        raise msgspec.DecodeError(str(error)) from None


def _clean_all(value: Any) -> Any:
    if isinstance(value, str):
        return clean(value)
    if isinstance(value, list):
        return [_clean_all(item) for item in value]
    if isinstance(value, dict):
        return {clean(key): _clean_all(item) for key, item in value.items()}
    return value
