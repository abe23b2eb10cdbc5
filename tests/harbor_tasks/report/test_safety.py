"""The file warns that it holds ground truth, loads nothing, and keeps untrusted text as text."""

import json

import pytest

from tests.grader.samples import write_scenario
from tests.harbor_tasks.report.reading import cells, entry, found_by_links
from tests.harbor_tasks.support import record, write_lines, write_trial


def test_the_warning_comes_first(visit, example):
    assert visit(example).inner_text("body").startswith("This file holds ground truth.")


def test_the_policy_stops_other_scripts_and_loads(visit, example):
    page = visit(example)
    page.evaluate("""document.body.append(
        Object.assign(document.createElement("script"), {textContent: "window.ran = true"}))""")
    assert page.evaluate("window.ran") is None
    assert page.evaluate("fetch('data:,x').then(() => 'loaded', () => 'refused')") == "refused"
    visit.faults[:] = [fault for fault in visit.faults if "Content Security Policy" not in fault]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("</script><i id=x>", None),
        ("<!--<script>", None),
        ("\"'><i id=x onclick=a>", None),
        ("&lt; {{ 7*7 }} ${7} %41 a+b&run=c#d", None),
        ("__proto__", None),
        ("a\ud800b", r"a\ud800b"),
        ("a\u202eb\u2066c", r"a\u202eb\u2066c"),
        ("a\x00b\x1bc\u2028d", r"a\x00b\x1bc\u2028d"),
    ],
    ids=ascii,
)
def test_text_stays_text(report_of, suite, tmp_path, text, shown):
    shown = shown or text
    question = text.encode("utf-8", "backslashreplace").decode().replace("\x00", r"\x00")
    rubric = {"required_terms": [{"concept": text, "any_of": ["blower"]}, "pump"]}
    write_scenario(suite / "scenario_5", json.dumps({"abstain": text}), rubric, question)
    records = [
        record(5, json.dumps({"abstain": f"{text} pump"}), text, category=text),
        record(5, json.dumps({text: 1}), "other"),
        record(text, text, "other"),
    ]
    page = report_of(
        "rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite, "--before-rule", "f1"
    )
    assert page.locator("#x, i").count() == 0
    assert cells(page, "#results")[0][0] == cells(page, "#missed")[0][1] == shown
    assert page.locator("#heat-map .run").first.text_content() == shown
    assert shown in page.locator("[name=scenario] option").all_text_contents()
    assert found_by_links(page, "#heat-map .shade a, #missed th a") == [1, 1, 1]
    assert entry(page, "Question").text_content() == shown
    assert page.text_content(".said") == f"{shown} pump"
    assert cells(page, ".checks")[0][0] == shown.replace(r"\u2028", " ")


def test_runs_that_look_alike_stay_apart(report_of, suite, tmp_path):
    records = [record(model="a\u202e"), record(model=r"a\u202e"), record(model=r"a\u202e")]
    page = report_of("rescore", write_lines(tmp_path / "a.jsonl", *records), "-s", suite)
    assert sorted(found_by_links(page, "#results a")) == [1, 2]


def test_keys_in_an_agents_settings_are_not_in_the_file(report_of, suite, tmp_path):
    for name in "ab":
        agent = {
            "name": "terminus-2",
            "model_name": "m",
            "kwargs": {"api_key": f"hush-{name}", "effort": name},
        }
        write_trial(tmp_path / "job", f"car-1__{name}", suite, agent=agent)
    page = report_of("inspect", tmp_path / "job")
    assert found_by_links(page, "#results a") == [1, 1]
    assert "hush" not in page.content()
