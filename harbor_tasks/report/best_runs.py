"""Name the best run, by the grader and by the verdicts."""

from collections.abc import Iterator

from grader.text.counting import counted
from harbor_tasks.analysis.breakdowns import DECIMALS_COMPARED
from harbor_tasks.analysis.summary import RunSummary, Summary
from harbor_tasks.render.formatting import number, percent
from harbor_tasks.render.tables import lead
from harbor_tasks.report.remarks import Phrase, Remark, linked, run_name


def best_runs(summary: Summary) -> Iterator[Remark]:
    """One for each scale. A run that is marked as gaming, or is partial, is never the best."""
    scored = [run for run in summary.runs if run.answers]
    sound = list(filter(_is_sound, scored))
    if not sound:
        cause = "each is marked as gaming or is partial" if scored else "no answer was scored"
        yield Remark([f"No run is named the best: {cause}."], is_warning=True)
    for scale in dict.fromkeys(run.scale for run in sound):
        best, *rivals = [run for run in sound if run.scale == scale]
        others = [run for run in scored if run.scale == scale and run is not best]
        where = "" if summary.is_one_scale else f" on scale {scale}"
        is_outscored = any(_mean(run) >= _mean(best) for run in others if not _is_sound(run))
        if tied := [run_name(run.run) for run in rivals if _mean(run) == _mean(best)]:
            where += " of the runs that are not marked" if is_outscored else ""
            claim = f" shares the best mean score{where}, {number(best.mean_score)}, with "
            more = f" and {counted(len(tied) - 1, 'more run')}" if tied[1:] else ""
            yield Remark([run_name(best.run), claim, tied[0], f"{more}."])
            continue
        where += " that is not marked" if is_outscored else ""
        figures = f"a mean score of {number(best.mean_score)} and {percent(best.pass_rate)} passing"
        claim = f" is the {'best' if others else 'only'} run{where}, with {figures}."
        yield Remark([run_name(best.run), claim, *(_against(best, rivals[0], summary) if rivals else ())])


def best_by_verdicts(summary: Summary) -> Phrase:
    """Nothing unless every run that could be named has a judged pass rate, and one is the highest."""
    sound = [run for run in summary.runs if _is_sound(run)]
    rates = [run.verdicts.pass_rate for run in sound if run.verdicts and run.verdicts.pass_rate is not None]
    if not len(rates) == len(sound) > 1 or rates.count(highest := max(rates)) > 1:
        return []
    best = run_name(sound[rates.index(highest)].run)
    return [" By them, ", best, " passes most often: ", linked(percent(highest), "#verdicts"), "."]


def _is_sound(run: RunSummary) -> bool:
    return run.answers > 0 and not (run.gaming or run.partial)


def _mean(run: RunSummary) -> float:
    return round(run.mean_score or 0, DECIMALS_COMPARED)


def _against(best: RunSummary, second: RunSummary, summary: Summary) -> Phrase:
    pairs = {(pair.run, pair.against): pair for pair in summary.comparisons}
    if (pair := pairs.get((best.run, second.run))) is None:
        return [" Next is ", run_name(second.run), f", with {number(second.mean_score)}."]
    if pair.is_contradicted:
        return [" But ", linked("the verdicts", "#verdicts"), " put ", run_name(second.run), " ahead of it."]
    if not pair.is_clear:
        return [" Its gap to ", run_name(second.run), " is ", linked(lead(pair), "#comparisons"), "."]
    relation = " It is clearly ahead of " if pair.difference > 0 else " Yet it is clearly behind "
    gap = f"{number(abs(pair.difference))} on {counted(pair.scenarios, 'shared scenario')}"
    return [relation, run_name(second.run), ", by ", linked(gap, "#comparisons"), "."]
