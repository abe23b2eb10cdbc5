import json
import pickle
import re
import warnings

import numpy as np
import pytest

from grader import ScenarioError, grade, load_scenario
from harbor_tasks import examples, prompts, reward_function
from tests.grader.samples import write_scenario

GOLD = '{"response": "The shafts are out of line, so realign them before the next start."}'
RUBRIC = {"required_terms": ["misalignment", "realign"]}
HALF, WHOLE = '{"response": "It is misalignment."}', '{"response": "It is misalignment, so realign it."}'
PILE = json.dumps({"response": "valve gasket misalignment motor realign sensor boiler " * 200})


@pytest.fixture
def suite(tmp_path):
    for scenario_id in ("1", "007"):
        write_scenario(tmp_path / f"scenario_{scenario_id}", GOLD, RUBRIC, "What is wrong with the fan?")
    return tmp_path


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_every_example_has_a_prompt_that_speaks_of_no_container():
    with warnings.catch_warnings(action="error"):
        rows = prompts(examples.SUITE)
    assert len(rows) == len(list(examples.SUITE.glob("scenario_*")))
    for row in rows:
        scenario = load_scenario(examples.SUITE / f"scenario_{row['scenario_id']}")
        assert (type(row), list(row)) == (dict, ["scenario_id", "prompt"])
        assert row["prompt"].startswith(scenario.question.strip())
        assert scenario.answer_format in row["prompt"]
        assert not re.search(r"/logs|/workspace|answer\.json|container", row["prompt"])


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"data/a.csv": "x,y\r\n1,é\r\n", "solution.py": "secret"}, "data/a.csv:\n```\nx,y\n1,é\n```"),
        ({"data/a.txt": "hum".encode("utf-16"), "data/.env": "secret"}, "data/a.txt:\n```\nhum\n```"),
        ({"data/a.md": "```\ncode\n```"}, "data/a.md:\n````\n```\ncode\n```\n````"),
        ({"manifest.json": '{"a": "a.txt"}', "a.txt": "hum", "b.txt": "secret"}, "a.txt:\n```\nhum\n```"),
    ],
)
def test_a_prompt_holds_the_text_that_an_agent_would_get(suite, files, shown):
    write(suite / "scenario_1", files)
    prompt = prompts(suite)[0]["prompt"]
    assert f"\n\n{shown}\n\n" in prompt
    assert "secret" not in prompt


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"data/a.png": b"\x89PNG\r\n\x1a\n"}, "not UTF-8"),
        ({"data/a.bin": b"abcd\x00\x01"}, "is not text"),
        ({"data/a.txt": "x" * 20_000, "data/b.txt": "x" * 20_000}, "40,000 bytes"),
        ({"manifest.json": '{"a": "shared/a.csv"}'}, "shared/a.csv, which is absent"),
        ({"data/a.txt": GOLD}, "holds a copy"),
        ({"question.txt": f"Say {GOLD}"}, "holds the text of"),
        ({"loose.csv": "x"}, "loose.csv"),
        ({"scenario_meta.json": '{"scoring_method": "llm_judge"}'}, "not supported"),
    ],
)
def test_any_other_scenario_is_left_out_and_named(suite, files, reason):
    write(suite / "scenario_1", files)
    with pytest.warns(UserWarning, match=f"for 1 scenario:\n  1: .*{reason}"):
        assert [row["scenario_id"] for row in prompts(suite)] == ["007"]


def test_the_size_can_be_raised(suite):
    write(suite / "scenario_1", {"data/a.txt": "x" * 40_000})
    assert "x" * 40_000 in prompts(suite, most_data_bytes=40_000)[0]["prompt"]


def test_a_saved_profile_chooses_the_prompts(suite):
    write(suite, {"harbor-tasks.toml": 'profile = "train.txt"', "train.txt": "007\n"})
    assert [row["scenario_id"] for row in prompts(suite)] == ["007"]


@pytest.mark.parametrize(
    ("completion", "expected"),
    [
        (HALF, 0.5),
        (f"<think>{WHOLE}</think>{HALF}", 0.5),
        ("", 0),
        ([], 0),
        ([{"role": "assistant", "content": WHOLE}], 1),
        ({"role": "assistant", "content": WHOLE}, 1),
        ([{"role": "assistant", "content": WHOLE}, {"role": "assistant", "content": HALF}], 0.5),
        ([{"role": "assistant", "content": HALF}, {"role": "tool", "content": WHOLE}], 0.5),
        ([{"role": "assistant", "content": None, "reasoning_content": WHOLE}], 0),
        (
            [
                {
                    "role": "assistant",
                    "content": [{"type": "thinking", "text": WHOLE}, {"type": "text", "text": HALF}],
                }
            ],
            0.5,
        ),
    ],
)
def test_the_models_last_message_is_paid(suite, completion, expected):
    assert reward_function(suite)(completions=[completion], scenario_id=["1"], prompts=["?"]) == [expected]


@pytest.mark.parametrize(
    "content", [[{"type": "output_text", "text": WHOLE}], [{"text": WHOLE}], json.loads(WHOLE)], ids=range(3)
)
def test_a_message_is_read_as_grade_reads_it(suite, content):
    chat = [{"role": "assistant", "content": content}]
    assert (
        reward_function(suite)([chat], ["1"])
        == [grade(load_scenario(suite / "scenario_1"), chat).score]
        == [1]
    )


@pytest.mark.parametrize("scenario_id", ["007", "scenario_007", 7, 7.0, np.int64(7)])
def test_an_id_may_arrive_as_a_number(suite, scenario_id):
    write(suite / "scenario_1", {"groundtruth.txt": '{"abstain": "No."}'})
    assert reward_function(suite)([WHOLE], [scenario_id]) == [1]


@pytest.mark.parametrize(
    ("ids", "error", "message"),
    [
        (["2"], ScenarioError, "no scenario"),
        ([None], ScenarioError, "no scenario"),
        ([7], ScenarioError, "Give ids as text"),
        (["1", "1"], ValueError, "same length"),
        ("1", ValueError, "two lists"),
    ],
)
def test_a_wrong_id_raises_and_never_earns_zero(suite, ids, error, message):
    write_scenario(suite / "scenario_7", GOLD, RUBRIC)
    with pytest.raises(error, match=message):
        reward_function(suite)([WHOLE], ids)


@pytest.mark.parametrize(
    ("saved", "given", "completion", "expected"),
    [
        ("", {}, PILE, 0),
        ('reward = "score"', {}, PILE, 1),
        ('reward = "score"', {"reward": "guarded"}, PILE, 0),
        ('rule = "f1"', {}, HALF, 2 / 3),
        ('rule = "f1"', {}, PILE, 0),
        ("", {}, "It is misalignment.", 0),
        ("", {"ignore_mode": True}, "It is misalignment.", 0.5),
    ],
    ids=range(7),
)
def test_an_argument_beats_the_saved_settings_which_beat_the_guarded_score(
    suite, saved, given, completion, expected
):
    write(suite, {"harbor-tasks.toml": saved})
    assert reward_function(suite, **given)([completion], ["1"]) == [pytest.approx(expected, abs=0.05)]


def test_the_function_has_a_name_and_pickles_for_another_folder(suite, monkeypatch):
    monkeypatch.chdir(suite)
    reward = reward_function(".")
    assert reward([HALF], ["1"]) == [0.5]
    monkeypatch.chdir("scenario_1")
    copy = pickle.loads(pickle.dumps(reward))
    assert (copy.__name__, copy([HALF], ["1"])) == ("harbor_tasks", [0.5])
