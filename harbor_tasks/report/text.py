"""Untrusted text on its way into the page, and into links to the list of answers."""

from urllib.parse import urlencode

import msgspec

from grader.text.printable import printable


def visible(text: str) -> str:
    """`printable`, but quick on the usual text that needs nothing."""
    return text if text.isprintable() else printable(text)


def script_json(value: object) -> str:
    """JSON with no "<" in it, so that nothing can end the element that holds it."""
    return msgspec.json.encode(value).decode().replace("<", r"\u003c")


def key(name: object) -> str:
    """A name in ASCII, so that any two stay apart in an address, even with lone surrogates."""
    return str(name).encode("unicode_escape").decode()


def link(**facets: object) -> str:
    """The address of the answers that have all these tags. See `tags.py`."""
    return "#answers?" + urlencode({facet: key(name) for facet, name in facets.items() if name is not None})
