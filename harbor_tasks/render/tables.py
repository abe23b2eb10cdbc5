"""The summary as tables of plain text, for the terminal, Markdown and the report to draw."""

from collections.abc import Callable

from grader.answers.objects import MODES
from grader.grades import FLAGS
from harbor_tasks.analysis.breakdowns import FEWEST_FOR_A_LEAD
from harbor_tasks.analysis.gaming import GAP, is_well_below
from harbor_tasks.analysis.summary import Comparison, Headline, RunSummary, ScenarioSummary, Summary
from harbor_tasks.render.formatting import NOT_KNOWN, interval, number, percent
from harbor_tasks.render.plain_table import Table

NOT_CHECKED = (
    "The grader has not been checked against people here: run `harbor-tasks review`, then `rescore`."
)


def guarded(row: Headline) -> str:
    return ("! " if is_well_below(row.mean_guarded, row.mean_score) else "") + number(row.mean_guarded)


def blind(run: RunSummary) -> str:
    return ("! " if run.blind_is_high else "") + number(run.blind_score)


def with_pooled(summary: Summary) -> list[RunSummary]:
    is_pooled = len(summary.runs) > 1 and summary.is_one_scale
    return [*summary.runs, *([summary.pooled] if is_pooled else [])]


def _headline(row: Headline) -> list[str]:
    rates = percent(row.mode_accuracy), percent(row.pass_rate)
    return [f"{row.answers:,}", *rates, number(row.mean_score), guarded(row)]


_HEADLINE = ["Answers", "Right mode", "Pass rate", "Mean score", "Guarded"]


def coverage(run: RunSummary) -> str:
    """How many scenarios a run has scored."""
    return f"{'partial ' if run.partial else ''}{run.scenarios:,}"


def results(summary: Summary) -> Table:
    runs = with_pooled(summary)
    has_blind = any(run.blind_score is not None for run in runs)
    headers = ["Run", "Scenarios", *_HEADLINE[:4], "95% interval", "Guarded", *["Blind"] * has_blind]
    rows = [
        [run.run, coverage(run), *_headline(run)[:4], interval(run.interval), guarded(run), blind(run)]
        for run in runs
    ]
    is_signed = summary.is_one_scale and any(summary.signatures)
    title = f"Results ({summary.signatures[0]})" if is_signed else "Results"
    rows = [row[: len(headers)] for row in rows]
    return Table(
        title, headers, rows, _results_note(summary), spare=("Answers", "Right mode", "95% interval")
    )


def _results_note(summary: Summary) -> str:
    runs, notes = with_pooled(summary), []
    if any(is_well_below(run.mean_guarded, run.mean_score) for run in runs):
        notes.append(
            f"! Gaming: padded, echoed or negated answers earn {GAP} or more of the score, or most of it."
        )
    if any(run.blind_is_high for run in runs):
        notes.append("! Blind: the answers earn half their score or more from other scenarios' rubrics too.")
    if any(run.partial for run in runs):
        notes.append(
            f"A partial run lacks over a tenth of the {summary.pooled.scenarios:,} scenarios, "
            "so it comes below the rest."
        )
    if any(run.mean_reward != run.mean_score for run in runs):
        notes.append("Where the signature says reward:guarded, Harbor's reward is the guarded score.")
    if not any(run.verdicts for run in summary.runs):
        notes.append(NOT_CHECKED)
    return " ".join(notes)


def runs_by_category(summary: Summary) -> Table:
    return _runs_by("category", summary, lambda run: run.by_category)


def runs_by_mode(summary: Summary) -> Table:
    return _runs_by("gold mode", summary, lambda run: run.by_mode)


def _runs_by(what: str, summary: Summary, groups: Callable[[RunSummary], dict[str, Headline]]) -> Table:
    names = list(groups(summary.pooled))
    rows = [
        [run.run, *(number(own[name].mean_score if name in own else None) for name in names)]
        for run in with_pooled(summary)
        if (own := groups(run))
    ]
    return Table(f"Mean score by {what}", ["Run", *names], rows)


def scales(summary: Summary) -> Table:
    rows = [[str(number), name or "unknown"] for number, name in enumerate(summary.signatures, 1)]
    note = "Rewards on different scales (signature or rubric) are not pooled."
    return Table("Scales", ["Scale", "Signature"], [] if summary.is_one_scale else rows, note, 2)


def reliability(summary: Summary) -> Table:
    runs = with_pooled(summary)
    rows = []
    for run in runs:
        k = str(len(run.pass_at_k))
        attempts = [k, percent(run.pass_at_k.get(k)), percent(run.pass_all_k.get(k))]
        unscored = [f"{run.unscored:,}", percent(run.pass_rate_with_unscored)]
        rows.append([run.run, *attempts, percent(run.pass_rate_in_right_mode), *unscored])
    note = "pass@k: any of k attempts passes. pass^k: all do."
    if (summary.pooled.pass_rate_in_right_mode or 0) >= 0.95:
        note += " Nearly every right-mode answer passes, so the rubric adds little to the mode gate."
    headers = ["Run", "k", "pass@k", "pass^k", "Pass in right mode", "Unscored", "Pass if unscored fail"]
    return Table("Attempts", headers, rows, note)


def flags(summary: Summary) -> Table:
    rows = [
        [run.run, *(f"{run.flags.get(name, 0):,}" for name in FLAGS)] for run in summary.runs if run.flags
    ]
    return Table("Flagged answers", ["Run", *FLAGS], rows)


def usage(summary: Summary) -> Table:
    rows = []
    for run in with_pooled(summary):
        tokens = [NOT_KNOWN if n is None else f"{n:,}" for n in (run.input_tokens, run.output_tokens)]
        cells = [*tokens, NOT_KNOWN if run.cost_usd is None else f"${run.cost_usd:,.4f}"]
        if set(cells) != {NOT_KNOWN}:
            rows.append([run.run, *cells])
    return Table("Tokens and cost", ["Run", "Input tokens", "Output tokens", "Cost"], rows)


def lead(pair: Comparison) -> str:
    if pair.is_contradicted:
        return "verdicts disagree"
    if pair.scenarios < FEWEST_FOR_A_LEAD:
        return "too early to call"
    return "clear" if pair.is_clear else "within noise"


def comparisons(summary: Summary) -> Table:
    rows = [
        [
            *(pair.run, pair.against, f"{pair.scenarios:,}", number(pair.difference, "+")),
            *(interval(pair.interval, "+"), lead(pair)),
        ]
        for pair in summary.comparisons
    ]
    headers = ["Run", "Against", "Shared", "Difference", "95% interval", "Lead"]
    note = "Mean score, paired over the scenarios that both answered."
    return Table("Between runs", headers, rows, note, 2, spare=("Shared", "95% interval", "Difference"))


def losses(summary: Summary) -> Table:
    answers = summary.pooled.answers
    rows = [[loss.reason, f"{loss.answers:,}", number(loss.points / answers)] for loss in summary.losses]
    return Table("Why points were lost", ["Reason", "Answers", "Off the mean score"], rows)


def confusion(summary: Summary) -> Table:
    matrix = summary.confusion
    rows = [
        [gold, *(f"{n:,}" for n in chosen.values())]
        for gold, chosen in matrix.items()
        if any(chosen.values())
    ]
    return Table("Gold mode against the mode chosen", ["Gold", *MODES, "none"], rows)


def scaled(summary: Summary, name: str, scale: int) -> str:
    return name if summary.is_one_scale else f"{name} [scale {scale}]"


def categories(summary: Summary) -> Table:
    rows = [[scaled(summary, row.category, row.scale), *_headline(row)] for row in summary.categories]
    return Table("By category", ["Category", *_HEADLINE], rows)


def scenarios(summary: Summary, most: int | None = None) -> Table:
    lowest = sorted(summary.scenarios, key=lambda row: row.mean_score or 0)
    rows = [
        [scaled(summary, row.scenario_id, row.scale), row.expected_mode or NOT_KNOWN, *_headline(row)]
        for row in lowest[:most]
    ]
    return Table(
        "By scenario, lowest first", ["Scenario", "Gold", *_HEADLINE], rows, cut_note(most, len(lowest)), 2
    )


def missed_concepts(summary: Summary, most: int | None = None) -> Table:
    missed = summary.missed_concepts
    rows = [[row.scenario_id, row.concept, f"{row.missed:,} of {row.right_mode:,}"] for row in missed[:most]]
    headers = ["Scenario", "Concept", "Missed in the right mode"]
    return Table("Concepts most often missed", headers, rows, cut_note(most, len(missed)), 2)


def suspects(summary: Summary, most: int | None = None) -> Table:
    found: dict[str, list[ScenarioSummary]] = {}
    for row in summary.scenarios:
        if row.suspect:
            found.setdefault(row.scenario_id, []).append(row)
    rows = [
        [name, scales[0].expected_mode or "", scales[0].suspect or "", f"{sum(s.answers for s in scales):,}"]
        for name, scales in list(found.items())[:most]
    ]
    note = (
        f"Every run chose another mode than the gold, so check the gold. {cut_note(most, len(found))}".strip()
    )
    return Table("Suspect scenarios", ["Scenario", "Gold", "Most chosen", "Answers"], rows, note, 3)


def unscored(summary: Summary) -> Table:
    rows = [[run.run, reason, f"{n:,}"] for run in summary.runs for reason, n in run.unscored_reasons.items()]
    return Table(
        "Unscored", ["Run", "Reason", "Answers"], rows, "These are in no rate but the one that says so.", 2
    )


def cut_note(shown: int | None, total: int, where: str = "--json") -> str:
    """Under a table that holds only its first rows, where to find the rest."""
    return f"{shown:,} of {total:,}; {where} has them all." if shown is not None and total > shown else ""
