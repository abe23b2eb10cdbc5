"""Ask for verdicts in a terminal, one key each."""

import os
import sys
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console, Group
from rich.padding import Padding
from rich.rule import Rule
from rich.text import Text

from grader.explain import reason_in_words
from grader.text.counting import counted
from grader.text.printable import one_line, printable
from harbor_tasks.render.formatting import percent
from harbor_tasks.review.sampling import Pool, Unjudged
from harbor_tasks.review.session import Session, Step
from harbor_tasks.verdicts.figures import VerdictFigures, pooled_figures, run_figures

_VERDICT_KEYS = {"r": True, "w": False, "s": None}
_KEYS = ("right", "wrong", "skip", "note", "undo", "quit")
_END_OF_INPUT = ("", "\x04")
_LONGEST_TEXT = 20_000
_LINES_AROUND_AN_ANSWER = 6


def ask_for_verdicts(session: Session, pool: Pool) -> None:
    """Go on until the answers run out, or the reviewer quits or presses Ctrl-C."""
    console = Console(highlight=False)
    with suppress(KeyboardInterrupt), _single_keys():
        while (answer := session.current) and _ask(console, session, pool, answer):
            pass
    console.print(Rule(style="dim"))
    console.print(Text(f"{counted(len(session.verdicts), 'verdict')} saved. {_tally(session)}"))
    for run, label in pool.labels.items():
        if rate := _rate(run_figures(pool.runs[run], session.ledger)):
            console.print(Text(f"  {one_line(label)}: {rate}"))


def _ask(console: Console, session: Session, pool: Pool, answer: Unjudged) -> bool:
    """Show one answer, and wait for a key that leaves it. False to quit."""
    scenario = session.ledger.suite.scenario(answer.scenario_id)
    place = f"{len(session.steps) + 1:,} of {len(session.answers):,} · scenario {one_line(scenario.id)}"
    pooled = _rate(pooled_figures(list(pool.runs.values()), session.ledger))
    task = Group(_part("Question", scenario.question or ""), _part("Gold", scenario.gold_text))
    given = _part("Answer", answer.text.strip() or "(There is no answer.)")
    hides_the_gold = len(console.render_lines(given)) > console.height - _LINES_AROUND_AN_ANSWER
    console.print(
        Group(
            Rule(Text(place), align="left", style="dim"),
            task,
            given,
            *[task] * hides_the_gold,
            Text(f"{_tally(session)}{pooled and f' All runs: {pooled}.'}", style="dim"),
            _legend(),
        )
    )
    while (key := _read_byte().decode("latin-1")) not in ("q", *_END_OF_INPUT):
        if key in _VERDICT_KEYS:
            console.print(_outcome(session.judge(_VERDICT_KEYS[key]), session, pool))
            return True
        if key == "n":
            session.note = _read_note(console)
            console.print(Text("The note goes with your verdict.", style="dim"), _legend(), sep="\n")
        elif key == "u":
            is_undone = session.undo()
            console.print(Text("Taken back." if is_undone else "There is nothing to undo.", style="dim"))
            if is_undone:
                return True
    return False


def _part(label: str, text: str) -> Group:
    """Indenting keeps untrusted lines from passing for ours."""
    if len(text) > _LONGEST_TEXT:
        half = _LONGEST_TEXT // 2
        text = f"{text[:half]}\n[... {len(text) - _LONGEST_TEXT:,} more characters ...]\n{text[-half:]}"
    body = Padding(Text(printable(text.strip())), (0, 0, 1, 2), expand=False)
    return Group(Text(label, style="bold cyan"), body)


def _legend() -> Text:
    return Text("  ").join(Text.assemble((f"[{word[0]}]", "bold"), word[1:]) for word in _KEYS)


def _outcome(step: Step, session: Session, pool: Pool) -> Text:
    """The run and the score, which stay hidden until there is a verdict."""
    if step.verdict is None:
        return Text("Skipped.\n", style="dim")
    grade, run = step.grade, step.answer.run
    agrees = step.verdict.correct == grade.passed
    rate = _rate(run_figures(pool.runs[run], session.ledger))
    return Text.assemble(
        ("Right. " if step.verdict.correct else "Wrong. ", "bold"),
        (f"The grader {'agrees' if agrees else 'disagrees'}", "green" if agrees else "bold yellow"),
        f": score {grade.score:.3f}. {reason_in_words(grade)}\n",
        (f"Run {one_line(pool.labels[run])}{rate and f': {rate}'}.\n", "dim"),
    )


def _tally(session: Session) -> str:
    right = sum(verdict.correct for verdict in session.verdicts)
    wrong, skipped = len(session.verdicts) - right, len(session.steps) - len(session.verdicts)
    return f"{right:,} right, {wrong:,} wrong, {skipped:,} skipped."


def _rate(figures: VerdictFigures | None) -> str:
    if figures is None or figures.interval is None:
        return ""
    low, high = map(percent, figures.interval)
    return f"judged pass rate {percent(figures.pass_rate)} ({low} to {high})"


@contextmanager
def _single_keys() -> Iterator[None]:
    """Keys count without Enter for the whole session, so that none typed ahead is lost."""
    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        with suppress(termios.error):  # The terminal may have been closed.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


def _read_note(console: Console) -> str:
    """A whole line, with the terminal's own echo and editing."""
    keys, line = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    line[tty.LFLAG] |= termios.ICANON | termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, line)
    console.print(Text("Note: ", style="bold"), end="")
    typed = b""
    while (byte := _read_byte()) not in (b"", b"\n", b"\r"):
        typed += byte
    termios.tcsetattr(sys.stdin, termios.TCSANOW, keys)
    return typed.decode(sys.stdin.encoding, "replace").strip()


def _read_byte() -> bytes:
    return os.read(sys.stdin.fileno(), 1)
