"""JSON as bytes, from typed values."""

import json

import msgspec


def json_bytes(value: object, indent: int | None = None) -> bytes:
    try:
        encoded = msgspec.json.encode(value)
    except UnicodeEncodeError:  # Lone surrogates, which only an escape can spell.
        return json.dumps(msgspec.to_builtins(value), indent=indent).encode()
    return msgspec.json.format(encoded, indent=indent) if indent else encoded
