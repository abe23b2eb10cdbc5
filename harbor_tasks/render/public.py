"""The tables that hold no ground truth, for a pull request or a paper."""

from harbor_tasks.analysis.summary import Summary
from harbor_tasks.render import change_tables, tables
from harbor_tasks.render.plain_table import Table
from harbor_tasks.render.verdict_table import against_people


def public_tables(summary: Summary, names_scenarios: bool) -> list[Table]:
    """They name no concept, answer or file, and no scenario's gold mode."""
    chosen = [
        change_tables.pooled_change(summary),
        change_tables.change_per_run(summary),
        *([change_tables.changed_scenarios(summary)] if names_scenarios else []),
        tables.results(summary),
        against_people(summary),
        tables.runs_by_category(summary),
        # A single mode would be that of every gold.
        *([tables.runs_by_mode(summary)] if len(summary.pooled.by_mode) > 1 else []),
        tables.reliability(summary),
        tables.usage(summary),
        tables.comparisons(summary),
        tables.unscored(summary),
        tables.scales(summary),
    ]
    return [table for table in chosen if table.rows]
