"""Read one run record as a saved answer. Its fields are found as people type them."""

from collections.abc import Mapping
from functools import lru_cache

from grader.answers.parsing import whole_value
from grader.answers.values import Object
from grader.text.printable import one_line
from grader.trial.run_records import exact_answer, scenario_id_of
from harbor_tasks.sheets import Columns
from harbor_tasks.sources.bare_grades import bare_grade, with_scale
from harbor_tasks.sources.grade_json import read_grade
from harbor_tasks.sources.runs import Run
from harbor_tasks.sources.saved import UNSCORED_REASONS, SavedAnswer, Usage, unreadable
from harbor_tasks.sources.typed_numbers import as_count, as_number

_OF_OUR_ROWS = ("origin", "source", "reason", "detail", "guarded", "signature", "rubric")
COLUMNS = Columns(
    ["scenario_id", "answer"],
    ["model", "run", "runner", "category", "error", "score", "passed", *Usage._fields, *_OF_OUR_ROWS],
    {
        "scenario_id": ["scenario"],
        "model": ["model_name", "model_id"],
        "runner": ["runner_name", "agent", "agent_name"],
        "category": ["scenario_type"],
        "error": ["error_message"],
        "score": ["score.score"],
        "passed": ["score.passed"],
        "input_tokens": ["n_input_tokens", "prompt_tokens"],
        "output_tokens": ["n_output_tokens", "completion_tokens"],
        "cost_usd": ["cost"],
    },
)
_NO_ERROR = ("", "none", "null", "nan", "false", "no", "0", "n/a", "-")
_USAGE_FIELDS = frozenset(Usage._fields)
_run = lru_cache(maxsize=1024)(Run)

Record = Mapping[str, object]


def from_json(record: object, origin: str, table: str, exact: object, default_id: str = "") -> SavedAnswer:
    """`exact` is the record's text or its `whole_value`, for an answer that is not text."""
    if not isinstance(record, dict):
        return unreadable(origin, "The record is not a JSON object.", default_id, Run(source=table))
    fields = with_our_names(record)
    answer = fields.get("answer")
    if answer is not None and not isinstance(answer, str):
        try:
            fields = {**fields, "answer": _exact_answer(exact, _renamed(tuple(record)).get("answer"))}
        except MemoryError:
            return unreadable(origin, "Out of memory.", default_id, Run(source=table))
    return from_fields(fields, origin, table, default_id)


def with_our_names(record: Record) -> Record:
    renamed = _renamed(tuple(record))
    return {**record, **{name: record[typed] for name, typed in renamed.items()}} if renamed else record


@lru_cache(maxsize=256)
def _renamed(keys: tuple[str, ...]) -> dict[str, str]:
    """The key under which a record has each field that it spells otherwise."""
    names = zip(COLUMNS.names(keys), keys, strict=True)
    return {name: key for name, key in names if name in COLUMNS.known and name not in keys}


def _exact_answer(exact: object, key: str | None) -> str:
    if key and isinstance(whole := whole_value(exact) if isinstance(exact, str) else exact, Object):
        exact = Object([("answer", dict(whole.pairs).get(key))])
    return exact_answer(exact)


def from_fields(fields: Record, origin: str, table: str, default_id: str = "") -> SavedAnswer:
    """`fields` have our names. With no model, the record's run is `table`, which may also be a folder."""
    get = fields.get
    scenario_id = get("scenario_id")
    if isinstance(scenario_id, dict):
        scenario_id = scenario_id.get("id")
    scenario_id = scenario_id_of(scenario_id) or default_id
    model = _name(get("model")) or _name(get("run"))
    run = _run(model, _name(get("runner")), (), "" if model else table)
    answer = get("answer")
    saved = SavedAnswer(scenario_id, run, origin, answer if isinstance(answer, str) else None)
    if category := get("category"):
        saved.category = str(category).strip() or None
    if not _USAGE_FIELDS.isdisjoint(fields):
        usage = Usage(
            as_count(get("input_tokens")), as_count(get("output_tokens")), as_number(get("cost_usd"))
        )
        saved.usage = None if usage == (None, None, None) else usage
    if (
        (error := get("error"))
        and not (saved.text or "").strip()
        and str(error).strip().lower() not in _NO_ERROR
    ):
        saved.unscored, saved.detail = "infrastructure_error", one_line(str(error), 200)
    elif "answer" not in fields or not scenario_id:
        detail = f"The record has no {'answer' if scenario_id else 'scenario_id'}."
        return unreadable(origin, detail, scenario_id, run)
    elif "score" in fields:
        _add_earlier_grade(saved, fields)
    if "origin" in fields and (first := stated_origin(get("origin"), get("run"))):
        saved.origin, saved.source = first, _name(get("source")) or None
    return saved


def stated_origin(origin: object, run: object) -> str | None:
    """Where the answer came from, if this is a row that `-o` wrote: a line, a record's file or a trial."""
    if not run or not isinstance(origin, str):
        return None
    is_numbered = origin[-1:].isdigit() and origin.rstrip("0123456789").endswith((":", "#"))
    return origin if is_numbered or "__" in origin or origin.lower().endswith(".json") else None


def _name(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("id") or value
    return str(value).strip() if value else ""


def _add_earlier_grade(saved: SavedAnswer, fields: Record) -> None:
    score, reason = fields["score"], fields.get("reason")
    if isinstance(score, dict):
        saved.recorded = bare_grade(score.get("score"), score.get("passed"))
        return
    # The rest is for a grade.json, and for the rows that `-o` writes.
    if whole := isinstance(fields.get("format"), int) and read_grade(fields):
        saved.recorded, stored = whole
        saved.question = stored.question
    elif bare := bare_grade(score, fields.get("passed")):
        saved.recorded = with_scale(
            bare, fields.get("signature"), fields.get("rubric"), fields.get("guarded")
        )
    saved.too_large = reason == "too_large" and not saved.text
    if not saved.recorded and isinstance(reason, str) and reason in UNSCORED_REASONS:
        saved.unscored, saved.detail = reason, str(fields.get("detail") or "")
        saved.awaits_grading = bool(saved.text)
