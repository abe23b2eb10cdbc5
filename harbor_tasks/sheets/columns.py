"""Know columns by their headers, as people type them."""

import re
from collections.abc import Mapping, Sequence

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class Columns:
    """The columns that a reader looks for. Case, spaces and punctuation in a header do not matter.

    Args:
        required: A row of CSV or .xlsx is the header when it names all of these.
        optional: The other columns that will be read.
        aliases: Other headers for a column, best first. One serves only where no better one is present.

    Example:
        >>> Columns(["scenario_id"], aliases={"scenario_id": ["id"]}).names(["ID", "Scenario ID", "Who "])
        ['ID', 'scenario_id', 'Who']
    """

    def __init__(
        self,
        required: Sequence[str],
        optional: Sequence[str] = (),
        aliases: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.required = tuple(required)
        self.known = (*required, *optional)
        self._ranked = {
            _letters(header): (name, rank)
            for name in self.known
            for rank, header in enumerate([name, *(aliases or {}).get(name, ())])
        }

    def names(self, headers: Sequence[str]) -> list[str]:
        """Each header's column. A header that is not known stays as typed."""
        matches = [self._ranked.get(_letters(header)) for header in headers]
        best = dict(sorted(filter(None, matches), reverse=True))
        return [
            match[0] if match and match[1] == best[match[0]] else header.strip()
            for header, match in zip(headers, matches, strict=True)
        ]

    def missing(self, names: Sequence[str]) -> list[str]:
        """The required columns that are not among `names`."""
        return [name for name in self.required if name not in names]

    def repeated(self, names: Sequence[str]) -> str | None:
        """A known column that is twice among `names`."""
        return next((name for name in self.known if names.count(name) > 1), None)


def _letters(header: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", header.casefold())
