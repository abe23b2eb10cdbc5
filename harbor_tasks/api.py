"""`inspect` and `rescore` for a notebook or a script. They start no process and print nothing."""

import io
import json
import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from grader.signature import Settings
from harbor_tasks.analysis.evaluation import Request, evaluate
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.results.rescoring import Earlier, Overrides
from harbor_tasks.results.row_file import JsonRows, RowFile, RowSpool
from harbor_tasks.sources import discover
from task_generator.suite.saved_options import read_saved_options
from task_generator.suite.scenarios import Suite

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Results:
    """`summary` is what `--json` prints, as a typed value."""

    summary: Summary
    _lines: bytes = field(repr=False)

    def rows(self) -> list[dict[str, Any]]:
        """A plain dict for each answer, in input order, as `-o FILE.jsonl` writes them.

        Example:
            frame = pandas.DataFrame(results.rows())
        """
        return [json.loads(line) for line in self._lines.splitlines()]


def inspect(sources: AnyPath | Iterable[AnyPath]) -> Results:
    """Read the rewards that Harbor recorded.

    Args:
        sources: A job, a trial, a folder of jobs or a file of graded records; or several.

    Raises:
        InputError: A source does not exist, or holds no answer.

    Example:
        best = harbor_tasks.inspect("jobs").summary.runs[0]
        print(best.run, best.pass_rate)
    """
    return _results(sources, Request())


def rescore(
    sources: AnyPath | Iterable[AnyPath],
    suite: AnyPath,
    *,
    rule: str | None = None,
    threshold: float | None = None,
    reward: str | None = None,
    ignore_mode: bool | None = None,
    profile: AnyPath | None = None,
    before_suite: AnyPath | None = None,
    before_rule: str | None = None,
    before_threshold: float | None = None,
) -> Results:
    """Score saved answers again.

    A setting left as None is taken from the suite's `harbor-tasks.toml`, or else from what was recorded with
    each answer, or else is the default. With no `before_` argument, the recorded rewards are the "before".

    Args:
        sources: Anything that `harbor-tasks rescore` reads: one path, or several.
        suite: The folder of `scenario_<id>` folders.
        rule: How a CAR answer's concepts are counted: `recall`, `f1` or `extracted`.
        threshold: The lowest recall that passes, from 0 to 1.
        reward: Whether a row's `reward` is its `score` or its `guarded` score.
        ignore_mode: Look for a CAR scenario's concepts in the whole text, under any key or none.
        profile: A profile that gives scenarios their categories.
        before_suite: Compare with this copy of the suite.
        before_rule: Compare with this rule.
        before_threshold: Compare with this threshold.

    Raises:
        InputError: A source or the suite cannot be read, or there is no answer.
        ValueError: The rule, threshold or reward does not exist.

    Example:
        >>> from harbor_tasks import examples
        >>> rescore(examples.ANSWERS, examples.SUITE).summary.runs[0].run
        'careful'
    """
    saved = read_saved_options(suite)
    threshold = saved.threshold if threshold is None else threshold
    settings = Overrides(rule or saved.rule, threshold, reward or saved.reward, ignore_mode)
    earlier = Earlier.of(before_suite, before_rule, before_threshold)
    settings.over(Settings()).validate()
    if earlier:
        earlier.settings.over(Settings()).validate()
    return _results(sources, Request(Suite(suite, profile or saved.profile), settings, earlier))


def _results(sources: AnyPath | Iterable[AnyPath], request: Request) -> Results:
    paths = [sources] if isinstance(sources, str | os.PathLike) else sources
    lines = io.BytesIO()
    found = discover(paths, wants_rewards=request.suite is None)
    with tempfile.TemporaryDirectory() as spool:
        summary = evaluate(found, request, row_file=RowFile(lines, RowSpool(spool, JsonRows()))).summary
    return Results(summary, lines.getvalue())
