"""JSON as bytes, from typed values."""

import json

import msgspec

# A check may hold a subclass of str, which msgspec leaves to this hook.
_encode = msgspec.json.Encoder(enc_hook=str).encode


def json_bytes(value: object, indent: int | None = None) -> bytes:
    try:
        encoded = _encode(value)
    except UnicodeEncodeError:  # Lone surrogates, which only an escape can spell.
        return json.dumps(msgspec.to_builtins(value, enc_hook=str), indent=indent).encode()
    return msgspec.json.format(encoded, indent=indent) if indent else encoded
