"""Put the page together: the figures as HTML, the answers as data, and the styles and scripts inline."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.text.counting import counted
from harbor_tasks.analysis.evaluation import Evaluation
from harbor_tasks.render import tables
from harbor_tasks.report.concepts import find_suggestions
from harbor_tasks.report.figures import figures
from harbor_tasks.report.heat_map import heat_map
from harbor_tasks.report.listing import list_answers
from harbor_tasks.report.text import link, script_json, visible
from harbor_tasks.report.thresholds import threshold_chart
from task_generator.suite.scenarios import Suite

_STYLES = ("theme.css", "layout.css", "tables.css", "charts.css", "answers.css")
# They share one scope, in this order.
_SCRIPTS = ("dom.js", "page.js", "thresholds.js", "heat-map.js", "search.js", "card.js", "answers.js")


def render_report(evaluation: Evaluation, suite: Suite | None) -> bytes:
    """With no suite, the page has no golds, forms or suggestions."""
    summary = evaluation.summary
    suggested = find_suggestions(evaluation, suite)
    listing = list_answers(evaluation, suite, suggested.forms_by_answer)
    chart = threshold_chart(evaluation.ranking.runs, evaluation.ranking.scales.signatures)
    data = listing.data | {"heatMap": heat_map(evaluation), "thresholds": chart and chart.readings}
    style, script = _joined("styles", _STYLES), _joined("scripts", _SCRIPTS)
    page = _templates().get_template("page.html")
    return page.render(
        summary=summary,
        notes=evaluation.summary.notes,
        figures=figures(evaluation, listing),
        suggested=suggested,
        listing=listing,
        chart=chart,
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
        style=Markup(style),
        script=Markup(script),
        data=Markup(script_json(data)),
    ).encode()


def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        number=tables.number,
        percent=tables.percent,
        interval=tables.interval,
        counted=counted,
        lead=tables.lead,
    )
    environment.tests.update(gamed=lambda run: run.gaming)
    environment.globals.update(link=link)
    return environment


def _joined(folder: str, names: tuple[str, ...]) -> str:
    return "\n".join(files(__package__).joinpath(folder, name).read_text("utf-8") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
