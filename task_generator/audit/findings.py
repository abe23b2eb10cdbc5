"""What an audit says about one scenario."""

from collections.abc import Container
from typing import NamedTuple

ERRORS = ("invalid", "unsupported", "answer-leak")

CodeAndMessage = tuple[str, str]


class Finding(NamedTuple):
    """`severity` is `error` or `warning`. `message` names the file, and ends in a sentence with the fix."""

    scenario_id: str
    severity: str
    code: str
    message: str

    def is_among(self, accepted: Container[tuple[str, str]]) -> bool:
        """Whether it is one of these pairs of an id and a code. An error cannot be accepted."""
        return self.severity != "error" and (self.scenario_id, self.code) in accepted


def finding(scenario_id: str, code: str, message: str) -> Finding:
    return Finding(scenario_id, "error" if code in ERRORS else "warning", code, message)


def quoted(text: str, longest: int = 80) -> str:
    """A user's text, short enough for a message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= longest else f'"{line[: longest - 3]}..."'
