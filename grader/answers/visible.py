"""The part of an answer that is addressed to its reader."""

from __future__ import annotations

import re

from grader.answers.parsing import without_fence
from grader.answers.reasoning import scan, without_reasoning

# A chat template's token: one with a bar inside its brackets, or with a name for the end of a turn.
_END_TOKEN = (
    r"(?i)(?:<[|｜][^<>]+>|<[^<>]+[|｜]>|\[\|\w+\|\]|</s>|\[(?:eos|/inst)\]"
    r"|<(?:\w+:)?(?:eo[stm]|pad|end_?of_?\w+)>)\Z"
)
_LONGEST_TOKEN = 40
# From a brace and a quoted key to the closing brace, or to the first line that is prose again.
_BROKEN_OBJECT = r"""(?<![a-z])\{\s*["'][^"'{}\n]*["']\s*:[^{}\n]*(?:\n(?=[ \t"'}])[^{}\n]*)*\}?"""


def visible_text(answer: str) -> str:
    """An answer without its reasoning, the chat-template tokens at its end, or a fence around it all.

    Example:
        >>> visible_text("<think>6 or 7?</think> 7<|im_end|>")
        '7'
    """
    return without_fence(_without_end_tokens(without_reasoning(answer)))


def without_objects(text: str) -> str:
    """A text with a line break for each object in it, whole or broken. LaTeX's `\\boxed{…}` is none."""
    if "{" not in text:
        return text
    edges = [0]
    for _, start, end in scan(text)[1]:
        if "{" in text[start:end] and not text[start - 1 : start].isalpha():
            edges += [start, end]
    edges.append(len(text))
    prose = "\n".join([text[start:end] for start, end in zip(edges[::2], edges[1::2])])
    return re.sub(_BROKEN_OBJECT, "\n", prose)


def _without_end_tokens(text: str) -> str:
    end = len(text.rstrip())
    while text.endswith((">", "]"), 0, end):
        token = re.compile(_END_TOKEN).search(text, max(0, end - _LONGEST_TOKEN), end)
        if token is None:
            break
        end = token.start()
        while end and text[end - 1].isspace():
            end -= 1
    return text[:end]
