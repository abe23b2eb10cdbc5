"""Take Markdown, LaTeX and typographic spelling off a text, and leave what it says."""

from __future__ import annotations

import re
from functools import lru_cache

_TYPOGRAPHY = {
    **dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x2010, 0x2014), 0x2212, 0xFE63, 0xFF0D], "-"),
    **dict.fromkeys([0xAD, 0x200B, 0x2060, 0xFEFF], ""),
    0xFF1A: ":",
}
_TYPOGRAPHIC = f"[{''.join(map(chr, _TYPOGRAPHY))}]"
_LATEX_STYLE = r"\\(?:text(?:bf|it|rm|tt)?|math(?:bf|it|rm|tt)|mbox|boldsymbol) ?\{([^{}]*)\}"
# What must be in the text, a pattern, and what stands for it. Most texts so compile none of them.
# Each pattern opens with its sign and then looks behind it, which lets `re` skip to the sign.
_MARKUP = (
    ("\r", r"\r\n?", "\n"),
    ("{,}", r"\{,\}", ","),
    ("$$", r"\$\$([^$]+)\$\$", r"\1"),
    # The signs in "$5 and $6" are no pair.
    ("$", r"\$(?<![\\\d]\$)(?:((?:\\\$|[^$\n])+?)(?<![\s\\(])| ((?:\\\$|[^$\n])+?) )\$(?!\d)", r"\1\2"),
    ("\\", r"\\[()\[\]!,]|\\displaystyle|\\(?=[$% ])", ""),
    ("\\text", _LATEX_STYLE, r"\1"),
    ("\\", _LATEX_STYLE, r"\1"),
    ("\\circ", r"\^\{\\circ\}|\^\\circ", "°"),
    ("**", r"\*\*(?<!\d\*\*)(.+?)\*\*", r"\1"),
    ("*", r"\*(?<![\w*)]\*)([^\s*](?:[^*\n]*[^\s*])?)\*(?![\w*])", r"\1"),
    ("_", r"_(?<![\w/.]_)(_?)([^\s_](?:[^_\n]*[^\s_])?)\1_(?!\.?\w)", r"\2"),
    ("`", r"`(?<!``)([^`\n]+)`(?!`)", r"\1"),
)
_QUOTES = ('""', "''", "“”", "‘’")


@lru_cache(maxsize=8)  # One grade asks several times for its gold and its answer.
def without_markup(text: str) -> str:
    """A text without emphasis or LaTeX's delimiters, and with plain spaces, hyphens and line ends."""
    if not text.isascii():
        text = re.sub(_TYPOGRAPHIC, lambda found: _TYPOGRAPHY[ord(found[0])], text)
    for sign, pattern, replacement in _MARKUP:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    return text


def bare(text: str) -> str:
    """One value without its markup, the quotes around it and a closing full stop."""
    value = without_markup(text).strip()
    unstopped = _without_stop(value)
    if len(unstopped) > 2 and unstopped[0] + unstopped[-1] in _QUOTES:
        inside = unstopped[1:-1]
        if unstopped[-1] not in inside:
            return _without_stop(inside.strip())
    return unstopped or text.strip()


def _without_stop(text: str) -> str:
    return text if text.endswith("..") else text.removesuffix(".").rstrip()
