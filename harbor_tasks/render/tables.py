"""The summary as tables of plain text, for the terminal, Markdown and the report to draw."""

from typing import Any, NamedTuple

from grader.answers.objects import MODES
from grader.grades import FLAGS
from harbor_tasks.analysis.breakdowns import FEWEST_FOR_A_LEAD

Summary = dict[str, Any]
NOT_KNOWN = "-"
GUARDED_GAP = 0.1


class Table(NamedTuple):
    """The first `text_columns` hold text, which may be untrusted; the rest hold figures."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1


def percent(rate: float | None) -> str:
    return NOT_KNOWN if rate is None else f"{rate:.1%}"


def number(value: float | None, sign: str = "") -> str:
    return NOT_KNOWN if value is None else f"{round(value, 3) + 0.0:{sign}.3f}"


def interval(bounds: tuple[float, float] | None, sign: str = "") -> str:
    return NOT_KNOWN if bounds is None else f"{number(bounds[0], sign)} to {number(bounds[1], sign)}"


def is_gamed(row: Summary) -> bool:
    """Whether the guarded mean is well below the score."""
    if row["mean_guarded"] is None:
        return False
    gap = round(row["mean_score"] - row["mean_guarded"], 9)
    return bool(gap >= GUARDED_GAP or gap > row["mean_guarded"])


def guarded(row: Summary) -> str:
    return ("! " if is_gamed(row) else "") + number(row["mean_guarded"])


def _with_pooled(summary: Summary) -> list[Summary]:
    is_pooled = len(summary["runs"]) > 1 and len(summary["signatures"]) < 2
    return [*summary["runs"], *([summary["pooled"]] if is_pooled else [])]


def _headline(row: Summary) -> list[str]:
    rates = percent(row["mode_accuracy"]), percent(row["pass_rate"])
    return [f"{row['answers']:,}", *rates, number(row["mean_score"]), guarded(row)]


_HEADLINE = ["Answers", "Right mode", "Pass rate", "Mean score", "Guarded"]


def results(summary: Summary) -> Table:
    runs = _with_pooled(summary)
    rows = [[run["run"], *_headline(run)[:4], interval(run["interval"]), guarded(run)] for run in runs]
    notes = []
    if any(map(is_gamed, runs)):
        notes.append(
            f"! Padded, echoed or negated answers earn {GUARDED_GAP} or more of the score, or most of it."
        )
    if any(run["mean_reward"] != run["mean_score"] for run in runs):
        notes.append("Where the signature says reward:guarded, Harbor's reward is the guarded score.")
    title = (
        f"Results ({summary['signatures'][0]})"
        if summary["signatures"][1:] == [] and any(summary["signatures"])
        else "Results"
    )
    return Table(title, ["Run", *_HEADLINE[:4], "95% interval", "Guarded"], rows, " ".join(notes))


def reliability(summary: Summary) -> Table:
    runs = _with_pooled(summary)
    rows = []
    for run in runs:
        k = str(len(run["pass_at_k"]))
        attempts = [k, percent(run["pass_at_k"].get(k)), percent(run["pass_all_k"].get(k))]
        unscored = [f"{run['unscored']:,}", percent(run["pass_rate_with_unscored"])]
        rows.append([run["run"], *attempts, percent(run["pass_rate_in_right_mode"]), *unscored])
    note = "pass@k: any of k attempts passes. pass^k: all do."
    if (summary["pooled"]["pass_rate_in_right_mode"] or 0) >= 0.95:
        note += " Nearly every right-mode answer passes, so the rubric adds little to the mode gate."
    headers = ["Run", "k", "pass@k", "pass^k", "Pass in right mode", "Unscored", "Pass if unscored fail"]
    return Table("Attempts", headers, rows, note)


def flags(summary: Summary) -> Table:
    rows = [
        [run["run"], *(f"{run['flags'].get(name, 0):,}" for name in FLAGS)]
        for run in summary["runs"]
        if run["flags"]
    ]
    return Table("Flagged answers", ["Run", *FLAGS], rows)


def usage(summary: Summary) -> Table:
    rows = []
    for run in _with_pooled(summary):
        tokens = [
            NOT_KNOWN if run[name] is None else f"{run[name]:,}" for name in ("input_tokens", "output_tokens")
        ]
        cells = [*tokens, NOT_KNOWN if run["cost_usd"] is None else f"${run['cost_usd']:,.4f}"]
        if set(cells) != {NOT_KNOWN}:
            rows.append([run["run"], *cells])
    return Table("Tokens and cost", ["Run", "Input tokens", "Output tokens", "Cost"], rows)


def lead(pair: Summary) -> str:
    if pair["scenarios"] < FEWEST_FOR_A_LEAD:
        return "too early to call"
    return "clear" if pair["is_clear"] else "within noise"


def comparisons(summary: Summary, neighbours_only: bool = False) -> Table:
    rank = {run["run"]: place for place, run in enumerate(summary["runs"])}
    rows = [
        [
            *(pair["run"], pair["against"], f"{pair['scenarios']:,}", number(pair["difference"], "+")),
            *(interval(pair["interval"], "+"), lead(pair)),
        ]
        for pair in summary["comparisons"]
        if not neighbours_only or rank[pair["against"]] == rank[pair["run"]] + 1 or rank[pair["run"]] == 0
    ]
    headers = ["Run", "Against", "Shared", "Difference", "95% interval", "Lead"]
    return Table(
        "Between runs", headers, rows, "Mean score, paired over the scenarios that both answered.", 2
    )


def losses(summary: Summary) -> Table:
    answers = summary["pooled"]["answers"]
    rows = [
        [loss["reason"], f"{loss['answers']:,}", number(loss["points"] / answers)]
        for loss in summary["losses"]
    ]
    return Table("Why points were lost", ["Reason", "Answers", "Off the mean score"], rows)


def confusion(summary: Summary) -> Table:
    matrix = summary["confusion"]
    rows = [
        [gold, *(f"{n:,}" for n in chosen.values())]
        for gold, chosen in matrix.items()
        if any(chosen.values())
    ]
    return Table("Gold mode against the mode chosen", ["Gold", *MODES, "none"], rows)


def _scaled(summary: Summary, name: str, row: Summary) -> str:
    return f"{name} [scale {row['scale']}]" if len(summary["signatures"]) > 1 else name


def categories(summary: Summary) -> Table:
    rows = [[_scaled(summary, row["category"], row), *_headline(row)] for row in summary["categories"]]
    return Table("By category", ["Category", *_HEADLINE], rows)


def scenarios(summary: Summary, most: int) -> Table:
    lowest = sorted(summary["scenarios"], key=lambda row: row["mean_score"])
    rows = [
        [_scaled(summary, row["scenario_id"], row), row["expected_mode"] or NOT_KNOWN, *_headline(row)]
        for row in lowest[:most]
    ]
    return Table(
        "By scenario, lowest first", ["Scenario", "Gold", *_HEADLINE], rows, _more(len(lowest), most), 2
    )


def missed_concepts(summary: Summary, most: int) -> Table:
    missed = summary["missed_concepts"]
    rows = [
        [row["scenario_id"], row["concept"], f"{row['missed']:,} of {row['right_mode']:,}"]
        for row in missed[:most]
    ]
    headers = ["Scenario", "Concept", "Missed by right-mode answers"]
    return Table("Concepts most often missed", headers, rows, _more(len(missed), most), 2)


def suspects(summary: Summary, most: int) -> Table:
    found = [row for row in summary["scenarios"] if row["suspect"]]
    rows = [
        [row["scenario_id"], row["expected_mode"], row["suspect"], f"{row['answers']:,}"]
        for row in found[:most]
    ]
    note = f"Every run chose another mode than the gold, so check the gold. {_more(len(found), most)}".strip()
    return Table("Suspect scenarios", ["Scenario", "Gold", "Most chosen", "Answers"], rows, note, 3)


def unscored(summary: Summary) -> Table:
    rows = [
        [run["run"], reason, f"{n:,}"]
        for run in summary["runs"]
        for reason, n in run["unscored_reasons"].items()
    ]
    return Table(
        "Unscored", ["Run", "Reason", "Answers"], rows, "These are in no rate but the one that says so.", 2
    )


def _more(total: int, most: int) -> str:
    return f"{most:,} of {total:,}; --json has them all." if total > most else ""
