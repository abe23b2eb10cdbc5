"""What a proposer is. Each is made for one phrase, and is then shown many answers."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from harbor_tasks.suggest.english.passage import Passage
from harbor_tasks.suggest.kinds import Kind


class Candidate(NamedTuple):
    """The first and last terms of a passage that may say a phrase in another way."""

    first: int
    last: int
    kind: Kind
    similarity: float | None = None


class Proposer(Protocol):
    def candidates(self, passage: Passage) -> Iterator[Candidate]:
        """The places at which a passage may say the phrase. The vetoes come later."""
