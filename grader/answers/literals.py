"""Read one JSON value or Python literal from the middle of a text, in linear time and without recursion."""

from __future__ import annotations

import re

from grader.answers.values import NO_VALUE, CutOff, Number, Object

_TOKEN = re.compile(
    r"""\s*(?:([][{}(),:])"""
    r"""|([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|NaN|-?Infinity)"""
    r"""|(true|false|null|True|False|None)"""
    r"""|[ru]?("{3}|'{3}|"|'))"""
)
_MARK, _NUMBER, _CONSTANT = 1, 2, 3
_CONSTANTS = {"true": True, "false": False, "null": None, "True": True, "False": False, "None": None}
_CLOSER = {"{": "}", "[": "]", "(": ")"}
# What lies between each kind of quotes. Only a single-quoted string ends at a line break.
_BODY = {
    '"': r'(?s)[^"\\]*(?:\\.[^"\\]*)*',
    "'": r"(?s)[^'\\\n]*(?:\\.[^'\\\n]*)*",
    '"""': r'(?s)[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*',
    "'''": r"(?s)[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*",
}
_ESCAPE = r"(?s)\\(?:(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U00(?:10|0[0-9a-fA-F])[0-9a-fA-F]{4})|.)"
_ESCAPED = dict(zip("ntrbfva/\\'\"\n", [*"\n\t\r\b\f\v\a/\\'\"", ""]))
_bodies: dict[str, re.Pattern[str]] = {}


def read_literal(text: str, position: int, *, join_strings: bool = True) -> tuple[object, int]:
    """Return the value that starts at `position` and where it ends.

    If none does, return NO_VALUE or a CutOff and where prose resumes. Whole values before that point are
    inside something broken, so they are not top-level.
    """
    stack: list[tuple[str, list[object]]] = []
    closer = ""
    items: list[object] = []  # In an object, keys and values alternate.
    wants_value = True
    has_key = False
    next_token = _TOKEN.match
    pieces: list[str] = []  # The latest string, in the pieces that Python would join.
    string_start = 0
    while True:
        token = next_token(text, position)
        kind = token and token.lastindex
        symbol = token[kind] if token and kind else ""
        is_quote = symbol in _BODY
        if len(pieces) > 1 and not is_quote:
            items[-1] = "".join(pieces)
        if token is None:
            break
        value: object
        if is_quote:
            if not (wants_value or (pieces and join_strings)):
                break
            string_start = token.end()
            value, position = _read_string(text, string_start, symbol, token[0].lstrip()[0] == "r")
            if value is None:
                return CutOff(position) if has_key else NO_VALUE, string_start
            pieces.append(value)
            if not wants_value:
                continue
        else:
            at_key = closer == "}" and len(items) % 2 == (not wants_value)
            if kind != _MARK and wants_value:
                value = Number(symbol) if kind == _NUMBER else _CONSTANTS[symbol]
                if at_key and kind == _CONSTANT:
                    value = symbol.lower()
            elif symbol in _CLOSER and wants_value and not at_key:
                stack.append((closer, items))
                closer, items, position = _CLOSER[symbol], [], token.end()
                continue
            elif symbol == (":" if at_key else ",") and not wants_value:
                has_key = has_key or at_key
                wants_value, pieces, position = True, [], token.end()
                continue
            elif symbol == closer and (closer != "}" or len(items) % 2 == 0):
                if closer == "}":
                    value = Object(list(zip(map(str, items[::2]), items[1::2])))
                else:  # Parentheses with no comma only group.
                    value = items[0] if closer == ")" and len(items) == 1 and not wants_value else items
                closer, items = stack.pop()
            else:
                break
            pieces, position = [], token.end()
        if not stack:
            return value, position
        items.append(value)
        wants_value = False
    # A quote that seemed to close the last string may really open one of a later value: look inside again.
    if pieces and not (has_key and text[position : position + 1] in " \t\r\n"):
        return NO_VALUE, string_start
    return NO_VALUE, position


def _read_string(text: str, start: int, quote: str, raw: bool) -> tuple[str | None, int]:
    """Return the string whose body begins at `start`, or None if it never closes, and where it ends."""
    if quote not in _bodies:
        _bodies[quote] = re.compile(_BODY[quote])
    match = _bodies[quote].match(text, start)
    end = match.end() if match else start
    if not text.startswith(quote, end):
        return None, end
    body = text[start:end]
    if "\\" in body and not raw:
        # The round trip joins surrogate pairs.
        body = (
            re.sub(_ESCAPE, _unescape, body)
            .encode("utf-16", "surrogatepass")
            .decode("utf-16", "surrogatepass")
        )
    return body, end + len(quote)


def _unescape(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if escape[1] else _ESCAPED.get(escape[0][1], escape[0])
