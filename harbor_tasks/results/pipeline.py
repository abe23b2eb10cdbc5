"""The one pass over saved answers. It forks nothing and draws nothing: all else consumes what it yields."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from grader.signature import RULES
from harbor_tasks.results.rescoring import AS_RECORDED, Earlier, Overrides, rescored, unscored
from harbor_tasks.results.result import Result
from harbor_tasks.sources.saved import BareGrade, Batch, SavedAnswer
from harbor_tasks.verdicts.entries import Verdict
from harbor_tasks.verdicts.identity import answer_id
from task_generator.suite.scenarios import Suite


def results(
    sources: Iterable[Batch],
    suite: Suite | None = None,
    settings: Overrides = AS_RECORDED,
    *,
    earlier: Earlier | None = None,
    only: Callable[[SavedAnswer], bool] | None = None,
    verdicts: Mapping[str, Verdict] | None = None,
) -> Iterator[Result]:
    """Yield a result for each answer, in input order. One that cannot be scored never stops the rest.

    Args:
        sources: What `discover` gave, or some of its batches.
        suite: The suite to score with. With none, each answer keeps the reward that was recorded.
        settings: The settings to use in place of those recorded with each answer.
        earlier: The scoring to compare with. By default, that is the recorded reward.
        only: Which answers to take.
        verdicts: The suite's verdicts by answer id, to set beside the grades.

    Example:
        >>> from harbor_tasks.examples import ANSWERS, SUITE
        >>> from harbor_tasks.sources import discover
        >>> first = next(results(discover([ANSWERS]), Suite(SUITE), Overrides(rule="f1")))
        >>> first.saved.scenario_id, first.grade.rule
        ('101', 'f1')
    """
    for batch in sources:
        for saved in filter(only, batch.read(suite or ())):
            if saved.unscored and not (suite and saved.awaits_grading):
                yield unscored(saved, batch.group, saved.unscored, saved.detail)
            elif suite:
                result = rescored(saved, batch.group, suite, settings, earlier)
                if verdicts and result.scored:
                    result.answer_id = answer_id(saved.scenario_id, saved.text)
                    result.verdict = verdicts.get(result.answer_id)
                yield result
            else:
                yield _as_recorded(saved, batch.group)


def _as_recorded(saved: SavedAnswer, group: str) -> Result:
    grade = saved.recorded
    if grade is None:
        detail = saved.detail or "No reward from 0 to 1 is recorded. Use `rescore`."
        return unscored(saved, group, "no_recorded_reward", detail)
    if isinstance(grade, BareGrade):
        return Result(saved, group, grade, None, saved.category, saved.question)
    method = "car" if grade.rule in RULES else grade.rule
    return Result(saved, group, grade, grade.reason, saved.category or method, saved.question)
