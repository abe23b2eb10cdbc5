"""The top of the page: the totals, then what to look at first, in sentences."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.text.counting import counted
from harbor_tasks.analysis.breakdowns import DECIMALS_COMPARED
from harbor_tasks.analysis.gaming import is_well_below
from harbor_tasks.analysis.summary import RunSummary, Summary
from harbor_tasks.render.tables import lead, number, percent
from harbor_tasks.report.escaping import link
from harbor_tasks.report.listing import Listing
from harbor_tasks.report.missed_concepts import ConceptTable
from harbor_tasks.results.rescoring import Earlier

_MOST_RUNS_NAMED = 3
_GUARDED = "“Guarded” is the score less what it owes to padding, echoing the question or denying a concept."
_BLIND = "“Blind” is what the same answers earn from other scenarios' rubrics."


class Styled(NamedTuple):
    """Words of a remark that are set as a run's name, as code, or as a link."""

    text: str
    element: Literal["b", "code", "a"]
    address: str | None = None


class Remark(NamedTuple):
    words: list[str | Styled]
    is_warning: bool = False


class Overview(NamedTuple):
    """The first remark names the best run, or says why none is named."""

    signatures: list[str]
    totals: dict[str, str]
    remarks: list[Remark]


def overview(summary: Summary, earlier: Earlier | None, concepts: ConceptTable, listing: Listing) -> Overview:
    """`earlier` is the scoring that was asked for as "before", if one was."""
    pooled = summary.pooled
    totals = {
        "Scored answers": counted(pooled.answers),
        "Unscored": counted(pooled.unscored),
        "Runs": counted(len(summary.runs)),
        "Scenarios": counted(pooled.scenarios),
        "Mean score": number(pooled.mean_score),
        "Pass rate": percent(pooled.pass_rate),
    }
    remarks = [
        *_best_runs(summary),
        *(Remark(with_code(note), is_warning=True) for note in summary.notes),
        *_verdicts(summary),
        *_marked_runs(summary),
        *_rubrics(summary, concepts),
        *_change(summary, earlier),
        *_left_out(summary, listing),
    ]
    return Overview(list(dict.fromkeys(filter(None, summary.signatures))), totals, remarks)


def _best_runs(summary: Summary) -> Iterator[Remark]:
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
        if tied := [_name(run.run) for run in rivals if _mean(run) == _mean(best)]:
            where += " of the runs that are not marked" if is_outscored else ""
            claim = f" shares the best mean score{where}, {number(best.mean_score)}, with "
            more = f" and {counted(len(tied) - 1, 'more run')}" if tied[1:] else ""
            yield Remark([_name(best.run), claim, tied[0], f"{more}."])
            continue
        where += " that is not marked" if is_outscored else ""
        figures = f"a mean score of {number(best.mean_score)} and {percent(best.pass_rate)} passing"
        claim = f" is the {'best' if others else 'only'} run{where}, with {figures}."
        yield Remark([_name(best.run), claim, *(_against(best, rivals[0], summary) if rivals else ())])


def _is_sound(run: RunSummary) -> bool:
    return run.answers > 0 and not (run.gaming or run.partial)


def _mean(run: RunSummary) -> float:
    return round(run.mean_score or 0, DECIMALS_COMPARED)


def _against(best: RunSummary, second: RunSummary, summary: Summary) -> list[str | Styled]:
    pairs = {(pair.run, pair.against): pair for pair in summary.comparisons}
    if (pair := pairs.get((best.run, second.run))) is None:
        return [" Next is ", _name(second.run), f", with {number(second.mean_score)}."]
    if pair.is_contradicted:
        return [" But ", _link("the verdicts", "#verdicts"), " put ", _name(second.run), " ahead of it."]
    if not pair.is_clear:
        return [" Its gap to ", _name(second.run), " is ", _link(lead(pair), "#comparisons"), "."]
    relation = " It is clearly ahead of " if pair.difference > 0 else " Yet it is clearly behind "
    gap = f"{number(abs(pair.difference))} on {counted(pair.scenarios, 'shared scenario')}"
    return [relation, _name(second.run), ", by ", _link(gap, "#comparisons"), "."]


def _verdicts(summary: Summary) -> Iterator[Remark]:
    figures = [run.verdicts for run in summary.runs if run.verdicts]
    if not figures:
        return
    count, by_models = sum(one.count for one in figures), sum(one.model_labelled for one in figures)
    whose = "People's and models' verdicts" if by_models else "People's verdicts"
    whose = "Model-labelled verdicts" if by_models == count else whose
    judged = counted(count, "judged answer")
    words: list[str | Styled] = [f"{whose} agree with the grader on {count:,} of {judged}."]
    if differing := sum(one.false_passes + one.false_fails for one in figures):
        answers = _link(f"{differing:,} of {judged}", link(show="judged otherwise"))
        words = [f"{whose} differ from the grader on ", answers, "."]
    words += _best_by_verdicts(summary)
    if is_fitted := any(one.fitted for one in figures):
        words.append(" Rubrics were edited after the verdicts, which flatters their agreement.")
    yield Remark(words, is_warning=is_fitted)


def _best_by_verdicts(summary: Summary) -> list[str | Styled]:
    """Nothing unless every run that could be named has a judged pass rate, and one is the highest."""
    sound = [run for run in summary.runs if _is_sound(run)]
    rates = [run.verdicts.pass_rate for run in sound if run.verdicts and run.verdicts.pass_rate is not None]
    if not len(rates) == len(sound) > 1 or rates.count(highest := max(rates)) > 1:
        return []
    best = _name(sound[rates.index(highest)].run)
    return [" By them, ", best, " passes most often: ", _link(percent(highest), "#verdicts"), "."]


def _marked_runs(summary: Summary) -> Iterator[Remark]:
    gaming = [run for run in summary.runs if run.gaming]
    for run in gaming[:_MOST_RUNS_NAMED]:
        scores = f" is marked as gaming: it scores {number(run.mean_score)}, but "
        if is_well_below(run.mean_guarded, run.mean_score):
            cause = _link(f"{number(run.mean_guarded)} when guarded", link(run=run.run, show="flagged"))
        else:
            cause = _link(f"also {number(run.blind_score)} blind", link(run=run.run))
        yield Remark([_name(run.run), scores, cause, "."], is_warning=True)
    if more := len(gaming[_MOST_RUNS_NAMED:]):
        yield Remark([f"The leaderboard marks {counted(more, 'more such run')}."], is_warning=True)
    meanings = [_GUARDED] if any(run.mean_guarded is not None for run in summary.runs) else []
    meanings += [_BLIND] if any(run.blind_score is not None for run in summary.runs) else []
    if meanings:
        yield Remark([" ".join(meanings)])
    if partial := sum(run.partial for run in summary.runs):
        marks = _link(f"{counted(partial, 'run')} as partial", "#leaderboard")
        why = ", for lacking over a tenth of the scenarios."
        yield Remark(["The leaderboard marks ", marks, why], is_warning=True)


def _rubrics(summary: Summary, concepts: ConceptTable) -> Iterator[Remark]:
    if suspects := {row.scenario_id for row in summary.scenarios if row.suspect}:
        scenarios = _link(counted(len(suspects), "scenario"), "#suspects")
        yield Remark(["No run chose the gold's mode in ", scenarios, ": check the gold."], is_warning=True)
    if near := sum(bool(row.forms) for row in concepts.rows):
        missed = _link(counted(near, "missed concept"), "#concepts")
        yield Remark(["Answers came close to ", missed, " in words that the rubrics lack."])


def _change(summary: Summary, earlier: Earlier | None) -> Iterator[Remark]:
    sides = [run.before for run in summary.runs if run.before]
    if sides:
        changed, answers = sum(side.changed for side in sides), sum(side.answers for side in sides)
        share = _link(f"{changed:,} of {counted(answers, 'answer')}", "#changes")
        meaning = with_code(f"“Before” is {_before_in_words(earlier)}.")
        yield Remark([*meaning, " Against that, the score or the pass changed for ", share, "."])


def _before_in_words(earlier: Earlier | None) -> str:
    if earlier is None:
        return "the reward that was recorded with each answer"
    options = [f"--{name} {value}" for name, value in earlier.settings._asdict().items() if value is not None]
    options += [f"--suite {earlier.suite.root}"] if earlier.suite else []
    return f"the same answers, scored with `{' '.join(options)}`"


def _left_out(summary: Summary, listing: Listing) -> Iterator[Remark]:
    if summary.pooled.unscored:
        unscored = _link(counted(summary.pooled.unscored, "unscored answer"), "#unscored")
        yield Remark(["The rates leave out ", unscored, "."], is_warning=True)
    if listing.kept < listing.total:
        share = f" holds {listing.kept:,} of {listing.total:,}."
        yield Remark(["The totals count every answer, but ", _link("the list", "#answers"), share], True)


def with_code(note: str) -> list[str | Styled]:
    """The words of a note, with what stands between backticks set as code."""
    return [Styled(part, "code") if at % 2 else part for at, part in enumerate(note.split("`"))]


def _name(run: str) -> str | Styled:
    return Styled(run, "b")


def _link(text: str, address: str) -> Styled:
    return Styled(text, "a", address)
