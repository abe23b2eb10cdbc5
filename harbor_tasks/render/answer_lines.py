"""One answer as lines for a terminal: the question, the matches, each check, and where it came from."""

import click

from grader.explain import explanation
from grader.text.printable import one_line, printable
from harbor_tasks.analysis.excerpts import Excerpt
from harbor_tasks.render.grid import elided, wrapped
from harbor_tasks.render.highlight import styled_text
from harbor_tasks.results.result import Result

_INDENT = "    "
_LINES_OF_A_TEXT = 10
_CHECKS = 10
_CHECKS_IN_FULL = 1000


def answer_lines(excerpt: Excerpt, width: int, is_full: bool) -> list[str]:
    result = excerpt.result
    saved, grade = result.saved, result.grade
    source = f" ({saved.source})" if saved.source else ""
    heading = one_line(f"{excerpt.run}: {saved.origin}{source}", 1000)
    lines = [click.style(elided(heading, width, min(len(excerpt.run) + 2, width // 2)), bold=True)]
    if result.question:
        lines += _quoted("Question", printable(result.question), width, is_full)
    if grade and grade.text is not None:
        label = f"Answer ({one_line(grade.mode, 40)})" if grade.mode else "Answer"
        lines += _quoted(label, styled_text(grade.text, grade.checks), width, is_full)
    elif saved.text:
        lines += _quoted("Answer", printable(saved.text), width, is_full)
    if excerpt.is_cut:
        lines += wrapped("The answer is cut short here; -o FILE has all of it.", width)
    said = explanation(grade, _CHECKS_IN_FULL if is_full else _CHECKS) if grade else [_ungraded(result)]
    if result.before and result.change:
        said.append(f"Was {result.before.score:.3f}: {one_line(result.change, 500)}")
    return [*lines, *(line for sentence in said for line in wrapped(sentence, width)), ""]


def _ungraded(result: Result) -> str:
    scenario = f"Scenario {one_line(result.saved.scenario_id)}"
    if result.scored is None:
        return one_line(f"{scenario}: unscored, {result.reason}. {result.detail}", 500)
    outcome = f"recorded {result.scored.score:.3f}, {'passed' if result.scored.passed else 'not passed'}"
    return f"{scenario}: {outcome}. No grade is recorded; `rescore` gives one."


def _quoted(label: str, styled: str, width: int, is_full: bool) -> list[str]:
    """Indenting keeps untrusted lines from passing for ours."""
    from rich.console import Console  # Slow to load, and totals do without it.
    from rich.text import Text

    console = Console(width=width - len(_INDENT), height=1, force_terminal=True, color_system="standard")
    with console.capture() as drawn:
        console.print(Text.from_ansi(styled.strip()))
    lines = [(_INDENT + line).rstrip() for line in drawn.get().splitlines()]
    if not is_full and len(lines) > _LINES_OF_A_TEXT:
        rest = f"... {len(lines) - _LINES_OF_A_TEXT + 1:,} more lines, which --full prints"
        lines[_LINES_OF_A_TEXT - 1 :] = wrapped(rest, width)
    return [*wrapped(f"{label}:", width), *lines]
