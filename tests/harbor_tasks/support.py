"""A small suite, saved answers to it, and the command line."""

import json
from pathlib import Path

from click.testing import CliRunner
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

import harbor_tasks
from grader import grade, load_scenario
from harbor_tasks.cli import main
from tests.grader.samples import GOLD, RIGHT, RUBRIC, write_files, write_scenario

SCHEMAS = {
    path.name: json.loads(path.read_text())
    for path in Path(harbor_tasks.__file__).parent.glob("schemas/*.json")
}
REGISTRY = Registry().with_resources(
    (name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items()
)


def valid(document, name):
    Draft202012Validator(SCHEMAS[f"{name}.schema.json"], registry=REGISTRY).validate(document)
    return document


def cli(*arguments, status=0, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def summary_of(*arguments):
    return valid(json.loads(cli(*arguments, "--json").stdout), "summary")


def rows_of(folder, *arguments):
    cli(*arguments, "-o", folder / "rows.jsonl")
    return [valid(json.loads(line), "row") for line in (folder / "rows.jsonl").read_bytes().splitlines()]


def make_suite(root):
    write_scenario(root / "scenario_1", GOLD, RUBRIC, "Is it running hot?")
    write_scenario(root / "scenario_2", GOLD, RUBRIC, "Is it loud?")
    write_scenario(root / "scenario_3", "27", None, "How many?")
    write_files(root / "scenario_4", {"scenario_meta.json": '{"scoring_method": "llm_judge"}'})
    return root


def write_lines(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def record(scenario_id=1, answer=RIGHT, model="m", **fields):
    return {"scenario_id": scenario_id, "answer": answer, "model": model, **fields}


def write_trial(job, name, suite, answer=RIGHT, *, rule="recall", agent=None, config=None, **changes):
    """A trial in the shape that Harbor leaves; tests/containers checks real ones."""
    task = name.partition("__")[0]
    scenario = load_scenario(suite / f"scenario_{task.rpartition('-')[2]}")
    result = grade(scenario, answer, rule)
    document = {
        "id": f"{job.name}/{name}",
        "task_name": f"local/{task}",
        "config": {"agent": agent or {"name": "terminus-2", "model_name": "m"}, **(config or {})},
        "agent_info": {"name": "terminus-2", "model_info": None},
        "verifier_result": {
            "rewards": {"reward": result.score, "passed": int(result.passed), "guarded": result.guarded}
        },
        "finished_at": "2027-01-01T00:00:00Z",
        **changes,
    }
    recorded = {
        **result.to_dict(),
        "answer": answer,
        "source": "artifacts/answer.json",
        "question": scenario.question,
    }
    write_files(job, {"result.json": '{"n_total_trials": 1}'})
    return write_files(
        job / name,
        {
            "result.json": json.dumps(document),
            "verifier/grade.json": json.dumps(recorded),
            "artifacts/logs/artifacts/answer.json": answer,
        },
    )
