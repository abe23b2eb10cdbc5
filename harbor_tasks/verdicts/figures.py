"""Agreement and the judged pass rate, for a row of the summary."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from harbor_tasks.verdicts import estimate
from harbor_tasks.verdicts.draws import sample_of
from harbor_tasks.verdicts.entries import MODEL_LABELLED
from harbor_tasks.verdicts.estimate import Judged, Stratum
from harbor_tasks.verdicts.ledger import Ledger
from harbor_tasks.verdicts.run_answers import RunAnswers


class VerdictFigures(Struct, frozen=True):
    """docs/verdicts.md describes each. With no `pass_rate`, the rates are of the judged answers alone."""

    count: int
    agreement: float
    kappa: float | None
    false_passes: int
    false_fails: int
    fitted: bool
    pass_rate: float | None
    interval: tuple[float, float] | None
    model_labelled: int = 0


def run_figures(run: RunAnswers, ledger: Ledger) -> VerdictFigures | None:
    """A run's figures, in which each scenario weighs the same. None if no answer of it has a verdict."""
    return _figures([run], ledger, by_scenario=True)


def pooled_figures(runs: Sequence[RunAnswers], ledger: Ledger) -> VerdictFigures | None:
    """The figures over all answers. There is a pass rate only if every run has one."""
    return _figures(runs, ledger, by_scenario=False)


def _figures(runs: Sequence[RunAnswers], ledger: Ledger, by_scenario: bool) -> VerdictFigures | None:
    pairs = [
        (known, verdict)
        for run in runs
        for answer, known in run.known.items()
        if (verdict := ledger.latest(answer))
    ]
    if not pairs:
        return None
    every = [Judged(known.copies, verdict.correct, known.passed) for known, verdict in pairs]
    strata = [stratum for run in runs for stratum in _strata(run, ledger, by_scenario)]
    is_sample = all(stratum.sample for stratum in strata)
    judged = estimate.weighted_back(strata) if is_sample else every
    return VerdictFigures(
        count=sum(known.copies for known, _ in pairs),
        agreement=estimate.agreement(judged),
        kappa=estimate.kappa(judged),
        false_passes=sum(known.copies for known, verdict in pairs if known.passed > verdict.correct),
        false_fails=sum(known.copies for known, verdict in pairs if known.passed < verdict.correct),
        fitted=any(ledger.is_fitted(verdict) for _, verdict in pairs),
        pass_rate=estimate.pass_rate(judged) if is_sample else None,
        interval=estimate.interval(strata) if is_sample else None,
        model_labelled=sum(known.copies for known, verdict in pairs if verdict.by == MODEL_LABELLED),
    )


def _strata(run: RunAnswers, ledger: Ledger, by_scenario: bool) -> list[Stratum]:
    """The groups of a run's draw. A run or a group that is wholly judged counts whole, by whatever route."""
    judged = {
        answer: Judged(run.weight(answer) if by_scenario else 1, verdict.correct, known.passed)
        for answer, known in run.known.items()
        if (verdict := ledger.latest(answer))
    }
    whole = len(run.attempts) if by_scenario else run.attempts.total()
    attempts = Counter({answer: run.known[answer].copies for answer in judged})
    if attempts.total() == run.attempts.total():
        return [Stratum(whole, [judged[answer] for answer in attempts.elements()], 0)] if whole else []
    draw = ledger.draw_for(run.digest)
    if draw is None:
        return [Stratum(whole, [], run.attempts.total())]
    sample = sample_of(draw, ledger)
    strata = []
    for group in (draw.passed, draw.failed):
        members = [answer for answer in group.ids if answer in judged]
        if len(members) < len(group.ids):
            members = list((sample & Counter(members)).elements())
        if group.ids:
            weight = group.weight if by_scenario else len(group.ids)
            strata.append(
                Stratum(weight, [judged[answer] for answer in members], len(group.ids) - len(members))
            )
    return strata
