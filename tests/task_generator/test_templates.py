import json

import pytest
import yaml

from tests.grader.samples import write_files
from tests.task_generator.support import QUESTION, contents

QUESTIONS = [
    "Is {{ id }} or {{ question }} {% raw %} {{ gold }} {{ base_image }} scenario_1?",
    'Say "hi" \'\'\' """ \\ \\n \\1 \\g<0>\n[verifier]\nenvironment_mode = "shared"',
    "a: b # c\n- d\n---\n$HOME ${VAR} $(id) `id` %s",
    'version = "<version>" \x7f\x1b[0m\t“é” 泵 🛠 \u2028 \x85 end\\',
]
OPT_OUT = "[harbor-tasks]\nverifier_image = false"
COMPOSE = """\
# Scenario {{ id }}
services:
  db:
    image: db:${TAG:-1}
    environment:
      BARE: {{ question }}
      QUOTED: 'Q: {{ question }}'  # kept
      BLOCK: |-
        {{ question }}
      ID: "{{id}}"
"""


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_stays_text_in_every_kind_of_file(project, question):
    project.add(1, question=question)
    project.generate()
    assert project.read("car-1/instruction.md").startswith(question + "\n\n")
    files = {
        "instruction.md": "{{ category }} {{id}} ${VAR} {{ other }}\n{{ question }}\nEnd.\n",
        "task.toml": "task.description = '''Q:\n{{ question }}'''\nenvironment.env.Q = '{{ question }}'",
        "environment/docker-compose.yaml": COMPOSE,
        "environment/q.json": '{"q": "{{ question }}"}',
        "environment/PROMPT": "{{ question }}!",
    }
    project.generate(*project.template(files))
    assert project.read("car-1/instruction.md") == f"car 1 ${{VAR}} {{{{ other }}}}\n{question}\nEnd.\n"
    config = project.toml("car-1/task.toml")
    assert (config["task"]["description"], config["environment"]["env"]) == (
        f"Q:\n{question}",
        {"Q": question},
    )
    assert json.loads(project.read("car-1/environment/q.json")) == {"q": question}
    assert project.read("car-1/environment/PROMPT") == question + "!"
    text, literal = project.read("car-1/environment/docker-compose.yaml"), question.replace("$", "$$")
    variables = {"BARE": literal, "QUOTED": f"Q: {literal}", "BLOCK": literal, "ID": "1"}
    assert yaml.safe_load(text) == {"services": {"db": {"image": "db:${TAG:-1}", "environment": variables}}}
    assert text.startswith("# Scenario 1\n") and "# kept" in text


def test_a_question_adds_no_step_to_a_dockerfile(project):
    project.add(1, question='a"\nRUN $X \\')
    project.generate(*project.template({"environment/Dockerfile": 'FROM b\nENV Q="{{ question }}"\n'}))
    assert project.read("car-1/environment/Dockerfile") == 'FROM b\nENV Q="a\\" RUN \\$X \\\\"\n'


def test_a_question_is_not_taken_for_a_variable_of_the_host(project):
    project.add(1, question="${HOME}\n")
    template = project.template({"task.toml": '[environment.env]\nQ = "{{ question }}"'})
    assert "variable of the host" in project.refusal(*template)


def test_the_templates_settings_win_but_for_the_name_and_the_wiring(project):
    settings = """
        task = {name = "their/name", version = "1.0.0", description = "Theirs"}
        metadata = {owner = "ops", scoring_method = "theirs"}
        agent = {timeout_sec = 5, user = "root"}
        environment = {workdir = "/app", healthcheck = {command = "load {{ id }} ${VAR}"}}
        [verifier]
        timeout_sec = 7.5
        environment_mode = "shared"
        user = "nobody"
        environment = {docker_image = "theirs", workdir = "/app", cpus = 2}
        collect = [{command = "dump"}]
    """
    project.generate()
    ours = project.toml("car-1/task.toml")
    report = project.generate(*project.template({"task.toml": settings, "tests/test.sh": "echo 1"}))
    config = project.toml("car-1/task.toml")
    assert config["task"].pop("version") != "1.0.0"
    assert config["task"] == {"name": "local/car-1", "description": "Theirs"}
    assert config["metadata"] == ours["metadata"] | {"owner": "ops"}
    assert config["agent"] == {"timeout_sec": 5, "user": "root"}
    assert config["environment"]["healthcheck"] == {"command": "load 1 ${VAR}"}
    assert config["verifier"] == {
        "timeout_sec": 7.5,
        "environment_mode": "separate",
        "environment": ours["verifier"]["environment"] | {"cpus": 2},
        "collect": [{"command": "dump"}, *ours["verifier"]["collect"]],
    }
    assert "tests is not used" in report.stderr
    assert "grader" in project.read("car-1/tests/test.sh")


@pytest.mark.parametrize(
    ("files", "user", "data"),
    [
        ({"instruction.md": "{{ question }}"}, "agent", {"own.csv", "shared/a.csv"}),
        ({"environment/docker-compose.yaml": COMPOSE}, "agent", {"own.csv", "shared/a.csv"}),
        ({"environment/Dockerfile": "FROM b"}, None, {"own.csv", "manifest.json"}),
        ({"task.toml": 'environment.docker_image = "b"'}, None, {"own.csv", "manifest.json"}),
    ],
)
def test_our_user_and_the_shared_files_come_only_with_our_image(project, files, user, data):
    write_files(project.suite, {"shared/a.csv": "x"})
    project.add(1, {"manifest.json": '{"a": ["own.csv", "shared/a.csv"]}', "own.csv": "x"})
    project.generate(*project.template(files))
    assert project.toml("car-1/task.toml")["agent"].get("user") == user
    assert project.data().keys() == data


@pytest.mark.parametrize(
    ("files", "has_image"),
    [
        ({"instruction.md": "{{ question }}", "task.toml": "agent.timeout_sec = 5"}, False),
        ({"task.toml": "harbor-tasks.verifier_image = true"}, True),
        ({"environment/Dockerfile": "FROM b"}, True),
        ({"environment/docker-compose.yaml": COMPOSE}, True),
        ({"task.toml": 'environment.docker_image = "b"'}, True),
        ({"task.toml": 'environment.docker_image = "b"\n' + OPT_OUT}, False),
        ({"environment/Dockerfile": "FROM b", "task.toml": OPT_OUT}, False),
    ],
)
def test_an_environment_of_ones_own_keeps_the_verifiers_image_unless_it_opts_out(project, files, has_image):
    project.generate(*project.template(files))
    assert (project.tasks / "car-1/tests/Dockerfile").exists() == has_image
    assert "harbor-tasks" not in project.toml("car-1/task.toml")


def test_the_verifier_shares_no_volume_with_the_agent(project):
    files = {"environment/docker-compose.yaml": "services: {main: {volumes: ['./bin:/usr/local/bin']}}"}
    project.generate(*project.template(files))
    assert "could change its grade" in project.refusal(*project.template({"task.toml": OPT_OUT}))


def test_scripts_get_lf_and_their_run_bit_and_data_is_left_alone(project):
    files = {
        "load.sh": b"./init.sh 2>&1 {{ id }}\r\n",
        "run": b"#!/bin/sh\r\n",
        "a.csv": b"\xe9\r\n",
        "b": b"\0{{ id }}",
    }
    project.generate(*project.template({f"environment/{name}": data for name, data in files.items()}))
    written = contents(project.tasks / "car-1/environment")
    assert [written[name] for name in files] == [
        (b"./init.sh 2>&1 1\n", True),
        (b"#!/bin/sh\n", True),
        (b"\xe9\r\n", False),
        (b"\0{{ id }}", False),
    ]


@pytest.mark.parametrize(
    ("line", "is_spelled"),
    [
        ('AOB_SCENARIO_ID: "151"', True),
        ("ENV SCENARIO_ID 1", True),
        ("load --scenario-id=1", True),
        ("load --scenario 1", True),
        ('{"scenario": 2}', True),
        ('CMD ["init_data.py", "1"]', True),
        ("./seed_db.sh 2", True),
        ("cp /data/scenario_1.json .", True),
        ("# as in scenario_1", False),
        ("SCENARIO_ID={{ id }} scenario_{{ id }} scenario_$ID scenario_data scenarios_data 1", False),
        ("RETRIES_PER_SCENARIO=2 SCENARIO_TIMEOUT=1", False),
        ("./init.sh 2>&1 && ./load.sh 300", False),
    ],
)
def test_an_id_is_told_from_other_numbers(project, line, is_spelled):
    report = project.generate(*project.template({"environment/load.sh": line}), status=int(is_spelled))
    assert ("spells out" in report.stderr) == is_spelled


def test_each_spelled_id_is_refused_with_its_fix(project):
    files = {
        "environment/Dockerfile": "FROM python:3.1\nCOPY scenario_1/ /data/\nENV SCENARIO_ID=77",
        "task.toml": '[metadata]\nscenario_id = "1"\n[environment.healthcheck]\ncommand = "init_data.py 1"',
        "environment/scenario_2.json": "{}",
    }
    fixes = [line.split("`")[1] for line in project.refusal(*project.template(files)).splitlines()[1:]]
    assert sorted(fixes) == [
        "SCENARIO_ID={{ id }}",
        "init_data.py {{ id }}",
        'scenario_id = "{{ id }}',
        "scenario_{{ id }}",
        "scenario_{{ id }}",
    ]


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("instruction.md", "Answer it.", "Add {{ question }}"),
        ("instruction.md", "", "is empty"),
        ("instruction.md", "é {{ question }}".encode("cp1252"), "UTF-8"),
        ("task.toml", "a = {{ id }}", "straight quotes"),
        ("task.toml", "a =\u00a01", "no-break space"),
        ("task.toml", "agent = 1", "must be a table"),
        ("task.toml", 'agent.timeout_sec = "5"', "agent.timeout_sec"),
        ("task.toml", "environment.env.PORT = 5984", "environment.env.PORT must be text"),
        ("task.toml", "harbor-tasks.verifier-image = false", "takes only verifier_image"),
        ("task.toml", "harbor-tasks.verifier_image = 'no'", "true or false"),
        ("task.toml", "[[steps]]", "one step"),
        ("task.toml", 'environment.healthcheck.command = "echo {{ question }}"', "run as code"),
        ("environment/Dockerfile", "\n", "is empty"),
        ("environment/Dockerfile", 'FROM b\nRUN echo "{{ question }}"', "run as code"),
        ("environment/load.sh", "echo '{{ question }}'", "run as code"),
        ("environment/q.json", '{"q": {{ question }}}', "run as code"),
        ("environment/docker-compose.yaml", "services: {db: {command: '{{ question }}'}}", "run as code"),
        (
            "environment/docker-compose.yaml",
            "services: {main: {volumes: ['../tests:/t']}}",
            "hold the answer",
        ),
        ("environment/docker-compose.yaml", "services: {main: {build: {context: ..}}}", "hold the answer"),
        ("environment/docker-compose.yaml", "services: {main: {image: b}}", "after FROM"),
        ("environment/docker-compose.yml", "services: {}", "Rename it to docker-compose.yaml"),
        ("environment/{{ question }}.txt", "x", "Use {{ id }}"),
        ("environment/dockerfile", "FROM b", "Rename it to Dockerfile"),
    ],
)
def test_a_faulty_template_is_refused(project, path, text, message):
    refusal = project.refusal(*project.template({path: text}))
    assert path in refusal and message in refusal


def test_a_link_out_of_the_template_is_refused(project):
    template = project.template({"environment/Dockerfile": "FROM b"})
    (project.folder / "template/environment/data").symlink_to(project.suite)
    assert "inside the template" in project.refusal(*template)


def test_the_assetopsbench_template(project):
    project.add(151, {"manifest.json": '{"workorder": "shared/mounted.csv"}'})
    report = project.generate("--template", "assetopsbench", *project.profile("WOSR: [151, 2]"))
    config = project.toml("wosr-151/task.toml")
    environment = config["environment"]
    assert report.stderr == ""
    assert project.read("wosr-151/instruction.md") == QUESTION
    assert config["task"]["name"] == "assetopsbench/wosr-151"
    assert config["agent"] == {"timeout_sec": 3600}
    assert (environment["memory_mb"], environment["env"]["AOB_SCENARIO_ID"]) == (4096, "151")
    assert environment["healthcheck"]["command"].endswith("init_data.py 151")
    assert "COPY scenario_151/ /opt/suite/scenarios_data/scenario_151/" in project.read(
        "wosr-151/environment/Dockerfile"
    )
    assert contents(project.tasks / "wosr-151/environment/scenario_151").keys() == {"manifest.json"}
    assert contents(project.tasks / "wosr-2/environment/scenario_2"), "git keeps no empty folder to COPY"
