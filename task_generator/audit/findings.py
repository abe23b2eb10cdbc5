"""What an audit says about one scenario."""

from typing import NamedTuple

ERRORS = ("invalid", "unsupported", "answer-leak")


class Finding(NamedTuple):
    """`severity` is `error` or `warning`. `message` names the file and the fix."""

    scenario_id: str
    severity: str
    code: str
    message: str


def finding(scenario_id: str, code: str, message: str) -> Finding:
    return Finding(scenario_id, "error" if code in ERRORS else "warning", code, message)


def quoted(text: str) -> str:
    """A user's text, short enough for a message."""
    line = " ".join(text.split())
    return f'"{line}"' if len(line) <= 80 else f'"{line[:77]}..."'
