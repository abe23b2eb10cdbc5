"""How an answer, a run and what a verdict rests on are known, wherever their files have moved."""

from hashlib import blake2b

from grader import Scenario
from grader.answers.values import to_json

_ID_BYTES = 10
ANSWER_ID = f"a[0-9a-f]{{{2 * _ID_BYTES}}}"


def answer_id(scenario_id: str, text: str | None) -> str:
    """The leading letter keeps a spreadsheet from taking it for a number."""
    return "a" + digest(scenario_id, plain_text(text or ""))


def plain_text(text: str) -> str:
    """Without the line ends and outer white space that copying a text changes."""
    return text.replace("\r\n", "\n").strip()


def basis_of(scenario: Scenario) -> str:
    """A digest of the question and the gold, which is all that a reviewer sees of a scenario."""
    return digest(" ".join((scenario.question or "").lstrip("\ufeff").split()), to_json(scenario.gold))


def as_term(answer: str) -> int:
    """An answer's id as a number. A run's digest is their sum, so it needs no order and no memory."""
    return int(answer[1:], 16)


def digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode("utf-8", "replace"), digest_size=_ID_BYTES).hexdigest()
