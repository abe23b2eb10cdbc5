"""The top of the page: the totals, then what to look at first, in sentences."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.text.counting import counted
from harbor_tasks.analysis.gaming import is_well_below
from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render.formatting import number, percent
from harbor_tasks.report.best_runs import best_by_verdicts, best_runs
from harbor_tasks.report.escaping import link
from harbor_tasks.report.listing import Listing
from harbor_tasks.report.missed_concepts import ConceptTable
from harbor_tasks.report.remarks import Phrase, Remark, linked, run_name, with_code
from harbor_tasks.results.rescoring import Earlier

_MOST_RUNS_NAMED = 3
_GUARDED = "“Guarded” is the score less what it owes to padding, echoing the question or denying a concept."
_BLIND = "“Blind” is what the same answers earn from other scenarios' rubrics."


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
        *best_runs(summary),
        *(Remark(with_code(note), is_warning=True) for note in summary.notes),
        *_verdicts(summary),
        *_marked_runs(summary),
        *_rubrics(summary, concepts),
        *_change(summary, earlier),
        *_left_out(summary, listing),
    ]
    return Overview(list(dict.fromkeys(filter(None, summary.signatures))), totals, remarks)


def _verdicts(summary: Summary) -> Iterator[Remark]:
    figures = [run.verdicts for run in summary.runs if run.verdicts]
    if not figures:
        return
    count, by_models = sum(one.count for one in figures), sum(one.model_labelled for one in figures)
    whose = "People's and models' verdicts" if by_models else "People's verdicts"
    whose = "Model-labelled verdicts" if by_models == count else whose
    judged = counted(count, "judged answer")
    words: Phrase = [f"{whose} agree with the grader on {count:,} of {judged}."]
    if differing := sum(one.false_passes + one.false_fails for one in figures):
        answers = linked(f"{differing:,} of {judged}", link(show="judged otherwise"))
        words = [f"{whose} differ from the grader on ", answers, "."]
    words += best_by_verdicts(summary)
    if is_fitted := any(one.fitted for one in figures):
        words.append(" Rubrics were edited after the verdicts, which flatters their agreement.")
    yield Remark(words, is_warning=is_fitted)


def _marked_runs(summary: Summary) -> Iterator[Remark]:
    gaming = [run for run in summary.runs if run.gaming]
    for run in gaming[:_MOST_RUNS_NAMED]:
        scores = f" is marked as gaming: it scores {number(run.mean_score)}, but "
        if is_well_below(run.mean_guarded, run.mean_score):
            cause = linked(f"{number(run.mean_guarded)} when guarded", link(run=run.run, show="flagged"))
        else:
            cause = linked(f"also {number(run.blind_score)} blind", link(run=run.run))
        yield Remark([run_name(run.run), scores, cause, "."], is_warning=True)
    if more := len(gaming[_MOST_RUNS_NAMED:]):
        yield Remark([f"The leaderboard marks {counted(more, 'more such run')}."], is_warning=True)
    meanings = [_GUARDED] if any(run.mean_guarded is not None for run in summary.runs) else []
    meanings += [_BLIND] if any(run.blind_score is not None for run in summary.runs) else []
    if meanings:
        yield Remark([" ".join(meanings)])
    if partial := sum(run.partial for run in summary.runs):
        marks = linked(f"{counted(partial, 'run')} as partial", "#leaderboard")
        why = ", for lacking over a tenth of the scenarios."
        yield Remark(["The leaderboard marks ", marks, why], is_warning=True)


def _rubrics(summary: Summary, concepts: ConceptTable) -> Iterator[Remark]:
    if suspects := {row.scenario_id for row in summary.scenarios if row.suspect}:
        scenarios = linked(counted(len(suspects), "scenario"), "#suspects")
        yield Remark(["No run chose the gold's mode in ", scenarios, ": check the gold."], is_warning=True)
    if near := sum(bool(row.forms) for row in concepts.rows):
        missed = linked(counted(near, "missed concept"), "#concepts")
        yield Remark(["Answers came close to ", missed, " in words that the rubrics lack."])


def _change(summary: Summary, earlier: Earlier | None) -> Iterator[Remark]:
    sides = [run.before for run in summary.runs if run.before]
    if sides:
        changed, answers = sum(side.changed for side in sides), sum(side.answers for side in sides)
        share = linked(f"{changed:,} of {counted(answers, 'answer')}", "#changes")
        meaning = with_code(f"“Before” is {_before_in_words(earlier)}.")
        yield Remark([*meaning, " Against that, the score or the pass changed for ", share, "."])


def _before_in_words(earlier: Earlier | None) -> str:
    if earlier is None:
        return "the reward that was recorded with each answer"
    options = [f"--{name} {value}" for name, value in earlier.settings._asdict().items() if value is not None]
    options += [f"--scenario-root {earlier.suite.root}"] if earlier.suite else []
    return f"the same answers, scored with `{' '.join(options)}`"


def _left_out(summary: Summary, listing: Listing) -> Iterator[Remark]:
    if summary.pooled.unscored:
        unscored = linked(counted(summary.pooled.unscored, "unscored answer"), "#unscored")
        yield Remark(["The rates leave out ", unscored, "."], is_warning=True)
    if listing.kept < listing.total:
        share = f" holds {listing.kept:,} of {listing.total:,}."
        yield Remark(["The totals count every answer, but ", linked("the list", "#answers"), share], True)
