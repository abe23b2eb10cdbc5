"""Which answers are one run, and which scenario a trial is about."""

import json
import shutil

import pytest

from harbor_tasks.sources import discover
from harbor_tasks.sources.runs import label_runs
from tests.grader.samples import RIGHT, WRONG, write_files, write_scenario
from tests.harbor_tasks.support import make_suite, rows_of, summary_of, write_trial

AGENT = {"name": "t", "model_name": "m"}


@pytest.fixture
def suite(tmp_path):
    return make_suite(tmp_path / "suite")


@pytest.fixture
def trial(suite, tmp_path):
    def write(job, name="car-1__aaaaaaa", agent=(), config=None, lock=(), version="1", prompt=1, **changes):
        changes = {"agent_info": {"name": "t", "version": version}, **changes}
        folder = write_trial(
            tmp_path / "jobs" / job, name, suite, agent=AGENT | dict(agent), config=config, **changes
        )
        task = {"name": name.partition("__")[0], "version": f"{prompt}.{len(job)}.0"}
        return write_files(folder, {"lock.json": json.dumps({"task": task, **dict(lock)})})

    return write


def answers(*paths, known_ids=()):
    return [saved for batch in discover(paths) for saved in batch.read(known_ids)]


def labels(*paths):
    runs = [saved.run for saved in answers(*paths)]
    return list(map(label_runs(sorted(runs)).get, runs))


def skill(path, digest):
    return {
        "agent": {"skills": [path]},
        "lock": {"skills": [{"name": "pumps", "source": path, "digest": digest}]},
    }


def hint(path, digest):
    locked = [{"path": path, "digest": digest}]
    return {"config": {"extra_instruction_paths": [path]}, "lock": {"extra_instructions": locked}}


def server(**fields):
    return {"agent": {"mcp_servers": [{"name": "auth", **fields}]}}


def agent(**fields):
    return {"agent": fields}


def config(**fields):
    return {"config": fields}


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, agent(env={"EFFORT": "high"}), ["m", "m (env.EFFORT=high)"]),
        (agent(env={"DB": "SECRET"}), agent(env={"DB": "4711"}), ["m (env.DB, a)", "m (env.DB, b)"]),
        ({}, agent(env={"MAX_THINKING_TOKENS": "8000"}), ["m", "m (env.MAX_THINKING_TOKENS)"]),
        ({}, agent(kwargs={"token_budget": 5, "think": False}), ["m", "m (think=false, token_budget=5)"]),
        ({}, agent(kwargs={"token_budget": "8k"}), ["m", "m (token_budget)"]),
        ({}, agent(env={"TOKEN_BUDGET": "****"}), ["m", "m (env.TOKEN_BUDGET)"]),
        ({}, agent(env={"USE_AUTH": "true"}), ["m", "m (env.USE_AUTH=true)"]),
        ({}, agent(kwargs={"stop_token": "END", "max_token": 100}), ["m", "m (max_token, stop_token)"]),
        ({}, agent(kwargs={"multi_pass": True}), ["m", "m (multi_pass=true)"]),
        ({}, agent(kwargs={"system": "Put **** between parts."}), ["m", "m (system)"]),
        ({}, agent(kwargs={"tools": []}), ["m", "m (tools)"]),
        ({}, agent(kwargs={"login": "SECRET"}), ["m", "m (login)"]),
        ({}, agent(skills=["/a/pumps"]), ["m", "m (skills)"]),
        (agent(env={"A": "/1/b"}), agent(env={"A": "/2/b"}), ["m (env.A, a)", "m (env.A, b)"]),
        ({}, skill("/a/pumps", "1"), ["m", "m (skills.pumps)"]),
        (skill("/a/pumps", "1"), skill("/a/pumps", "2"), ["m (skills.pumps, a)", "m (skills.pumps, b)"]),
        ({}, server(command="true", args=["SECRET"]), ["m", "m (mcp_servers.auth)"]),
        (
            server(args=["-v"]),
            server(args=["SECRET"]),
            ["m (mcp_servers.auth, a)", "m (mcp_servers.auth, b)"],
        ),
        ({}, config(extra_instructions=["SECRET"]), ["m", "m (extra_instructions)"]),
        (hint("a.md", "1"), hint("a.md", "2"), ["m (extra_instructions, a)", "m (extra_instructions, b)"]),
        ({}, agent(base_url="http://me:SECRET@127.0.0.1"), ["m", "m (base_url)"]),
        ({}, agent(override_timeout_sec=60.0), ["m", "m (override_timeout_sec=60)"]),
        ({}, agent(max_timeout_sec=60), ["m", "m (max_timeout_sec=60)"]),
        ({}, config(timeout_multiplier=2.0), ["m", "m (agent_timeout_multiplier=2)"]),
        ({}, config(user_agent={"model_name": "u"}), ["m", "m (user_agent.model_name=u)"]),
        ({}, config(environment={"override_cpus": 8}), ["m", "m (environment.override_cpus=8)"]),
        ({}, config(environment={"env": {"A": "SECRET"}}), ["m", "m (environment.env)"]),
        ({}, agent(kwargs={"prompt_path": "/a/two.md"}), ["m", "m (prompt_path)"]),
        ({}, {"version": "2.0.1"}, ["m (version=1)", "m (version=2.0.1)"]),
        ({}, {"prompt": 2}, ["m (prompt, a)", "m (prompt, b)"]),
    ],
)
def test_what_can_change_an_agent_makes_another_run(first, second, expected, trial, tmp_path):
    trial("a", **first)
    trial("b", **second)
    assert labels(tmp_path / "jobs") == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (agent(env={"OPENAI_API_KEY": "${OPENAI_API_KEY}"}), agent(env={"OPENAI_API_KEY": "sk-a****xyz"})),
        ({}, agent(env={"AWS_ACCESS_KEY_ID": "A", "DB_PASS": "1234", "X": "y"}, model_api_key_name="X")),
        ({}, agent(kwargs={"apiKey": "a", "headers": {"Authorization": "b"}, "logs_dir": "/a/b"})),
        (agent(base_url="http://a:b@127.0.0.1?key=1"), agent(base_url="http://127.0.0.1?key=2")),
        (server(args=["--token", "a", "--api-key=b"]), server(args=["--token", "c", "--api-key=d"])),
        ({}, agent(n_concurrent=2, concurrency_group="g", include_logs=["*"], skills=[], base_url=None)),
        (skill("/a/pumps", "1"), skill("/b/c", "1")),
        (hint("/a/hint.md", "1"), hint("b.md", "1")),
        (agent(skills=["/a/pumps"]), agent(skills=["/b c/pumps/"])),
        (config(extra_instruction_paths=["/a/hint.md"]), config(extra_instruction_paths=["hint.md"])),
        (agent(extra_allowed_hosts=["a", "b"]), agent(extra_allowed_hosts=["b", "a"])),
        ({}, agent(env={"MAX_OAUTH_TOKEN": "a", "AUTH_MODE_KEY": "****"})),
        (agent(kwargs={"template": "/a/one.md"}), agent(kwargs={"template": "/b/one.md"})),
        tuple(config(environment={"mounts": [{"source": path, "target": "/data"}]}) for path in ("/a", "/b")),
        (
            {},
            config(
                trials_dir="/a", task={"path": "/b"}, timeout_multiplier=1.0, verifier_timeout_multiplier=2
            ),
        ),
        ({}, config(environment={"type": "docker", "delete": True, "cpu_enforcement_policy": "auto"})),
        (config(timeout_multiplier=2), config(agent_timeout_multiplier=2)),
        ({}, {"version": "unknown"}),
        ({}, {"name": "car-2__aaaaaaa", "prompt": 2}),
    ],
)
def test_keys_paths_and_workers_make_no_new_run(first, second, trial, tmp_path):
    trial("a", **first)
    trial("bb", **second)
    assert labels(tmp_path / "jobs") == ["m", "m"]


@pytest.mark.parametrize("others", [0, 1])
def test_trials_of_one_job_and_configuration_are_one_run(others, trial, tmp_path):
    trial("a", **skill("/pumps", "1"))
    trial("a", "car-1__bbbbbbb", version="2", prompt=2, **skill("/pumps", "2"))
    unfinished = trial("a", "car-2__ccccccc")
    (unfinished / "result.json").unlink()
    write_files(unfinished, {"config.json": json.dumps({"agent": AGENT | {"skills": ["/pumps"]}})})
    for _ in range(others):
        trial("b", agent={"model_name": "n"})
    assert labels(tmp_path / "jobs") == ["m"] * 3 + ["n"] * others


@pytest.mark.parametrize("others", [0, 1])
def test_two_configurations_of_one_job_stay_apart(others, trial, tmp_path):
    for name in "ab":
        trial("a", f"car-1__{name * 7}", agent={"kwargs": {"template": f"/{name}/prompt.md"}})
    for _ in range(others):
        trial("b", agent={"model_name": "n"})
    assert sorted(labels(tmp_path / "jobs")[:2]) == ["m (template)", "m (template, #2)"]


def test_the_order_of_the_sources_changes_no_run(trial):
    jobs = [trial("a"), trial("b", prompt=2), trial("c", "car-2__aaaaaaa"), trial("d")]
    jobs = [folder.parent for folder in jobs]
    assert labels(*jobs) == labels(*reversed(jobs))[::-1]
    assert labels(*jobs) == ["m (prompt, a)", "m (prompt, b)", "m (prompt, b)", "m (prompt, a)"]


def test_a_diff_job_joins_the_one_that_it_continues_unless_its_setup_differs(trial, tmp_path):
    trial("a", answer=WRONG)
    trial("a", "car-2__aaaaaaa")
    write_files(tmp_path / "jobs/a", {"result.json": '{"id": "a", "stats": {}}'})
    trial("a-again", answer=WRONG)
    source = json.dumps({"source_jobs": [{"action": "diff", "job_id": "a"}]})
    for job, settings in ("b", {"version": "2"}), ("c", agent(env={"FAST": "1"})):
        write_files(trial(job, prompt=2, **settings).parent, {"config.json": source})
    runs = summary_of("inspect", tmp_path / "jobs")["runs"]
    assert [(run["run"], run["answers"], run["mean_score"]) for run in runs] == [
        ("m (prompt, a)", 2, 1),
        ("m (env.FAST=1)", 1, 1),
        ("m (prompt, a-again)", 1, 0),
    ]


@pytest.mark.parametrize("named", [["hinted", "plain", "regraded"], ["plain", "regraded"]])
def test_a_regraded_trial_keeps_the_setup_that_its_config_lacks(named, trial, tmp_path):
    original = trial("hinted", **hint("a.md", "1"))
    trial("plain")
    source = {"trial_id": "hinted/car-1__aaaaaaa", "path": str(original)}
    trial("regraded", config={"source_trial": source}, prompt=2)
    assert labels(*(tmp_path / "jobs" / name for name in named)) == ["m", "m (extra_instructions)"]


def test_records_with_no_model_are_a_run_for_each_table_or_folder(tmp_path):
    line, table = json.dumps({"scenario_id": 1, "answer": RIGHT}), "scenario_id,answer\n1,x\n"
    files = {"a.jsonl": line, "x/b.csv": table, "y/b.csv": table, "list.json": f"[{line}, {line}]"}
    files |= dict.fromkeys(["gpt-4.1/1/a.json", "gpt-4.1/2/a.json", "loose/1.json", "loose/2.json"], line)
    write_files(tmp_path, files)
    named = [*list(files)[:4], "gpt-4.1", "loose/1.json", "loose/2.json"]
    assert labels(*(tmp_path / name for name in named)) == [
        *("a", "b (x/b.csv)", "b (y/b.csv)", "list", "list", "gpt-4.1", "gpt-4.1", "loose", "loose")
    ]


@pytest.mark.parametrize(
    "record",
    [
        {"Scenario ID": 3, "Answer": 27.50, "Model": "m"},
        {"scenario.id": "3", "answer": "27.5", "Model name": "m"},
        {"scenarioId": "3", "ANSWER": "27.5", "modelName": "m", "run": "4"},
        {"scenario": {"id": 3}, "answer": "27.5", "model": {"name": "m"}},
    ],
)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_fields_are_found_as_people_type_them(name, record, tmp_path):
    (saved,) = answers(write_files(tmp_path, {name: json.dumps(record)}) / name)
    assert (saved.scenario_id, saved.text, saved.run.name) == ("3", "27.5", "m")


@pytest.mark.parametrize("known_ids", [(), ("control", "1")])
def test_other_peoples_tasks_keep_their_whole_name(known_ids, trial):
    names = ["hvac-control", "cruise-control", "car-rental", "task-1"]
    for name, letter in zip(names, "abcd", strict=True):
        rewards = {"rewards": {"reward": 1}}
        folder = trial("a", f"x-1__{letter * 7}", task_name=f"bench/{name}", verifier_result=rewards)
        shutil.rmtree(folder / "verifier")
        shutil.rmtree(folder / "artifacts")
    found = answers(folder.parent, known_ids=known_ids)
    assert [(saved.category, saved.scenario_id) for saved in found] == [(None, name) for name in names]


@pytest.mark.parametrize(
    ("task", "known_ids", "expected"),
    [
        ({"path": "health-in3-0"}, (), (None, "health-in3-0")),
        ({"path": "health-in3-0"}, ("in3-0",), ("health", "in3-0")),
        ({"path": "health-in3-0"}, ("0", "in3-0"), ("health", "in3-0")),
        ({"path": "tasks/a-b-c"}, ("b-c", "c"), ("a-b", "c")),
        ({"path": "work-orders-in3-0"}, (), ("work-orders", "in3-0")),
        ({"path": "fmea-12"}, (), ("fmea", "12")),
        ({"path": "hvac-control"}, (), (None, "hvac-control")),
        ({"name": "assetopsbench/wosr-12"}, (), ("wosr", "12")),
    ],
)
def test_an_unfinished_trial_finds_its_scenario(task, known_ids, expected, trial, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"tasks/a-b-c/task.toml": '[metadata]\nscenario_id = "c"'}))
    job = trial("a", "work-orders-1__aaaaaaa").parent
    write_files(job, {"z__bbbbbbb/config.json": json.dumps({"task": task})})
    saved = answers(job, known_ids=known_ids)[-1]
    assert (saved.category, saved.scenario_id, saved.unscored) == (*expected, "unfinished")


def test_a_task_of_any_method_and_category_is_rescored_without_its_grade(suite, tmp_path):
    write_scenario(suite / "scenario_5", "[1, 2]", None, "Which?")
    meta = {"scoring_method": "fcc", "match": "set_f1", "f1_pass_threshold": 1}
    write_files(suite / "scenario_5", {"scenario_meta.json": json.dumps(meta)})
    for name in ("fault-codes-5__aaaaaaa", "fcc-5__aaaaaaa"):
        shutil.rmtree(write_trial(tmp_path / "job", name, suite, "[2, 1]") / "verifier")
    rows = rows_of(tmp_path, "rescore", tmp_path / "job", "-s", suite)
    assert [(row["category"], row["scenario_id"], row["score"]) for row in rows] == [
        ("fault-codes", "5", 1),
        ("fcc", "5", 1),
    ]
