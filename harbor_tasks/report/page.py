"""Put the page together: the figures as HTML, the answers as data, and the styles and scripts inline."""

import base64
import hashlib
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.text.counting import counted
from grader.text.printable import printable
from harbor_tasks.analysis.evaluation import Evaluation, Request
from harbor_tasks.report.escaping import ScriptData, link, script_json
from harbor_tasks.report.heat_map import HeatMap, heat_map
from harbor_tasks.report.linked_tables import breakdowns, figures
from harbor_tasks.report.listing import AnswerList, list_answers
from harbor_tasks.report.missed_concepts import concept_table
from harbor_tasks.report.overview import overview
from harbor_tasks.report.remarks import with_code
from harbor_tasks.report.threshold_chart import Readings, threshold_chart

_STYLES = ("theme", "layout", "tables", "heat-map", "charts", "answers", "print")
# They share one scope, in this order.
_SCRIPTS = (
    *("dom", "direction", "address", "search"),
    *("page", "thresholds", "heat-map", "card", "answers"),
    "start",
)


class PageData(ScriptData, frozen=True):
    """All that the scripts are given."""

    list: AnswerList
    heat_map: HeatMap
    thresholds: Readings | None


def render_report(evaluation: Evaluation, request: Request) -> bytes:
    """The whole report, as the bytes of one HTML file.

    Args:
        evaluation: What `evaluate` gave. The page lists the answers that it kept.
        request: What was evaluated. With no suite, the page has no golds, forms or suggestions.

    Example:
        request = Request(Suite("suite"))
        page = render_report(evaluate(discover(["jobs"]), request, keep=1000), request)
    """
    concepts = concept_table(evaluation, request.suite)
    listing = list_answers(evaluation, request.suite, concepts.mending)
    chart = threshold_chart(evaluation.ranking.runs, evaluation.ranking.scales.signatures)
    data = PageData(listing.data, heat_map(evaluation), chart.readings if chart else None)
    style, script = _joined("styles/{}.css", _STYLES), _joined("scripts/{}.js", _SCRIPTS)
    page = _templates().get_template("page.html")
    return page.render(
        title=f"{counted(len(evaluation.summary.runs), 'run')}, {counted(listing.total, 'answer')}",
        overview=overview(evaluation.summary, request.earlier, concepts, listing),
        figures=figures(evaluation.summary, listing),
        breakdowns=breakdowns(evaluation.summary),
        has_scores=bool(data.heat_map.rows),
        concepts=concepts,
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
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(counted=counted, with_code=with_code)
    environment.globals.update(link=link)
    return environment


def _joined(path: str, names: tuple[str, ...]) -> str:
    return "\n".join(files(__package__).joinpath(path.format(name)).read_text("utf-8") for name in names)


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
