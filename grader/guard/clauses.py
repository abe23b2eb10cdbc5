"""Cut a text into the tokens that denials are read from."""

from __future__ import annotations

import re
from collections.abc import Container

from grader.guard.cues import PHRASE_ENDS, PHRASES

_TOKEN = re.compile(r"\w+(?:[-./]\w+)*|[,.?!;:()|\n\t—–]| - ")
_NUMBER_SIGN = r"\bno\.(?= ?\d)"


def lowered(text: str) -> str:
    """In lower case, with "pump No. 2" as "pump number 2"."""
    text = text.lower()
    return re.sub(_NUMBER_SIGN, "number", text) if "no." in text else text


def tokens_of(text: str) -> list[str]:
    """Words and punctuation. A phrase that denies becomes `no` or `not`; one that only seems to, `also`."""
    tokens: list[str] = []
    last = ""
    for token in _TOKEN.findall(text.lower().replace("’", "'").replace("n't", " not")):
        if (
            tokens
            and token in PHRASE_ENDS
            and (phrase := PHRASES.get(f"{tokens[-1]} {token}") or PHRASES.get(f"{last} {token}"))
        ):
            tokens[-1] = phrase
        else:
            tokens.append(PHRASES.get(token, token))
        last = token
    return tokens


def until(tokens: list[str], stops: Container[str]) -> list[str]:
    """The tokens before the first of the `stops`."""
    for at, token in enumerate(tokens):
        if token in stops:
            return tokens[:at]
    return tokens
