import json
import shutil
import signal

import pytest
from click.testing import CliRunner

from grader import grade, load_scenario
from harbor_tasks import examples
from harbor_tasks.cli import main
from tests.harbor_tasks.suggest.conftest import ANSWERS, RUBRIC
from tests.harbor_tasks.support import valid, write_trial


def test_a_listing_shows_the_answers_and_changes_nothing(project):
    result = project.run()
    assert 'Scenario 1, misalignment: add "misaligned" (inflection) to change 2 answers' in result.stdout
    assert "Misaligned; get it [realigned]." in result.stdout
    assert (result.exit_code, result.stderr, project.rubric.read_text()) == (0, "", RUBRIC % ("", ""))


@pytest.mark.parametrize(
    ("replies", "added", "pass_rate", "mean_score"),
    [
        ("y\ny\n", (', "misaligned"', ', "realigned"'), "75.0%", "0.625"),
        ("n\r\n YES \r\n", ("", ', "realigned"'), "50.0%", "0.375"),
        ("maybe\ny", (', "misaligned"', ""), "75.0%", "0.500"),
        (b"\xef\xbb\xbfy\n\xff\n\n", (', "misaligned"', ""), "75.0%", "0.500"),
        ("q\ny\n", ("", ""), "25.0%", "0.250"),
        ("", ("", ""), "25.0%", "0.250"),
    ],
)
def test_apply_adds_what_is_accepted(project, replies, added, pass_rate, mean_score):
    result = project.run("--apply", replies=replies)
    assert (result.exit_code, project.rubric.read_text()) == (0, RUBRIC % added)
    assert f"pass rate 25.0% {pass_rate} mean score 0.250 {mean_score}" in " ".join(result.stdout.split())


def test_the_rule_and_threshold_reach_the_before_and_after(project):
    result = project.run("--apply", "--threshold", "1", replies="y\ny\n")
    assert "pass rate 25.0% 50.0%" in " ".join(result.stdout.split())
    assert project.run("--rule", "extracted").exit_code == 2


def test_answers_in_prose_need_ignore_mode_which_is_then_suggested(project):
    project.answers.write_text(json.dumps({"scenario_id": "1", "answer": "The shafts are misaligned."}))
    assert "add --ignore-mode" in project.run().stdout
    result = project.run("--ignore-mode", "--apply", replies="y\n")
    assert "pass rate 0.0% 100.0%" in " ".join(result.stdout.split())
    assert project.rubric.read_text() == RUBRIC % (', "misaligned"', "")


def test_json_stays_alone_on_standard_output_while_applying(project):
    result = project.run("--apply", "--json", replies="y\nn\n")
    assert [one["form"] for one in json.loads(result.stdout)] == ["misaligned", "realigned"]
    assert "Added 1 form to 1 rubric." in result.stderr


def test_ctrl_c_keeps_what_was_accepted(project):
    with project.start("--apply") as process:
        process.stdin.write(b"y\n")
        next(line for line in process.stdout if b'"realigned"' in line)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 1
        assert b"Added 1 form" in process.stdout.read()
        assert b"Traceback" not in process.stderr.read()
    assert project.rubric.read_text() == RUBRIC % (', "misaligned"', "")


def test_two_applies_at_once_lose_no_form(project, tmp_path):
    tags = [f"P-{number}" for number in range(40)]
    project.rubric.write_text(json.dumps({"required_terms": [f"{tag} misalignment" for tag in tags]}))
    processes = []
    for word in ("misaligned", "misaligning"):
        project.answers = project.arguments[1] = tmp_path / f"{word}.jsonl"
        project.save(*[f"{tag} {word}." for tag in tags])
        processes.append(project.start("--apply"))
    for process in processes:
        next(line for line in process.stdout if b"has:" in line)
    for process in processes:
        process.stdin.write(b"y\n" * len(tags))
    for process in processes:
        assert b"Added 40 forms" in process.communicate(timeout=120)[0]
    concepts = json.loads(project.rubric.read_text())["required_terms"]
    assert [len(concept["any_of"]) for concept in concepts] == [3] * len(tags)


def test_sigterm_in_the_middle_of_a_write_leaves_no_file(project):
    before = {path: path.read_bytes() for path in project.rubric.parent.iterdir()}
    with project.start("--apply", set_up="os.fsync = lambda _: os.kill(os.getpid(), 15)") as process:
        process.communicate(b"y\n", timeout=120)
    assert process.returncode == 128 + signal.SIGTERM
    assert {path: path.read_bytes() for path in project.rubric.parent.iterdir()} == before


def test_answers_cannot_steer_the_terminal(project):
    project.save("\x1b]0;title\x07\u202e\nMisaligned \x9b2J")
    output = project.run().stdout
    assert "\\x1b]0;title\\x07\\u202e [Misaligned] \\x9b2J" in output
    assert output.replace("\n", "").isprintable()


def test_unusable_answers_are_counted_on_standard_error(project):
    project.save(*ANSWERS, extra='{"scenario_id": "9", "answer": "x"}\n{"scenario_id": \n')
    result = project.run("--json")
    assert "2 of 6 answers could not be used" in result.stderr
    assert (result.exit_code, len(json.loads(result.stdout))) == (0, 2)


def test_a_broken_rubric_is_named_with_its_fault(project):
    project.rubric.write_text("// mine\n" + RUBRIC % ("", ""))
    result = project.run("--apply", replies="y\n")
    assert result.exit_code == 1
    assert "groundtruth_eval.json does not parse at line 1" in result.stderr


def test_a_harbor_job_is_a_source(project, tmp_path):
    write_trial(tmp_path / "job", "scenario-1__a", tmp_path / "suite", '{"response": "Misaligned."}')
    project.arguments[1] = str(tmp_path / "job")
    result = project.run("--apply", replies="y\n")
    assert project.rubric.read_text() == RUBRIC % (', "misaligned"', "")
    assert "pass rate 0.0% 100.0%" in " ".join(result.stdout.split())


def test_no_usable_answer_is_an_error(project):
    project.save(*ANSWERS, scenario_id="9")
    result = project.run("--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "has no scenario of this id" in result.stderr


def test_each_count_on_the_example_suite_is_what_the_grader_then_finds(tmp_path):
    suite = shutil.copytree(examples.SUITE, tmp_path / "suite")
    arguments = ["suggest", str(examples.ANSWERS), "-s", str(suite), "--json"]
    suggestions = json.loads(CliRunner().invoke(main, [*arguments, "--apply"], input="y\n" * 200).stdout)
    valid(suggestions, "suggestions")
    assert {"misaligned", "VFD", "chipped teeth", "change the oil"} <= {one["form"] for one in suggestions}
    for one in suggestions:
        scenario = load_scenario(suite / f"scenario_{one['scenario_id']}")
        grades = [grade(scenario, json.dumps({scenario.mode: change["text"]})) for change in one["changes"]]
        assert [result.checks[one["position"]].held for result in grades] == [True] * one["answers"]
