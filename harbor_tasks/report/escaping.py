"""Untrusted text on its way into the page's data, and into links to the list of answers."""

from typing import Literal, TypedDict, Unpack
from urllib.parse import urlencode

import msgspec


class ScriptData(msgspec.Struct, frozen=True, gc=False, omit_defaults=True, rename="camel"):
    """A value that the page's scripts draw. Every text in it is ready to show, and defaults are left out."""


class Facets(TypedDict, total=False):
    """What the list of answers can be filtered by."""

    run: str | None
    scenario: str
    category: str
    scale: int | None
    gold: str
    chose: str
    reason: str
    missed: str
    form: str
    show: Literal["passed", "failed", "unscored", "changed", "flagged", "judged", "judged otherwise"]


def script_json(value: object) -> str:
    """JSON with no "<" in it, so that nothing can end the element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", r"\u003c")


def key(name: object) -> str:
    """A name in ASCII, so that any two stay apart in an address, even with lone surrogates."""
    return str(name).encode("unicode_escape").decode()


def link(**facets: Unpack[Facets]) -> str:
    """The address of the answers that have all these tags, which `tags.py` gives them.

    Example:
        >>> link(run="careful", show="failed", scale=None)
        '#answers?run=careful&show=failed'
    """
    return "#answers?" + urlencode({facet: key(name) for facet, name in facets.items() if name is not None})
