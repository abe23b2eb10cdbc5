"""Put the page together."""

from jinja2 import Environment, PackageLoader

from grader.printable import printable
from harbor_tasks.output import change_tables, tables
from harbor_tasks.rescoring import Suite
from harbor_tasks.review import Review


def render_report(review: Review, suite: Suite | None) -> bytes:
    makers = (
        tables.results,
        tables.comparisons,
        tables.losses,
        tables.confusion,
        change_tables.pooled_change,
    )
    template = Environment(loader=PackageLoader(__package__), autoescape=True).get_template("page.html")
    return printable(template.render(tables=[make(review.summary) for make in makers])).encode()
