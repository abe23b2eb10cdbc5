import json

import pytest

from tests.harbor_tasks.support import cli, valid, write_lines

ANSWERS = ["Misaligned.", "Misaligned, I think.", "Get it realigned."]


def judge(project, judgements):
    rows = [
        {"scenario_id": "1", "answer": json.dumps({"response": text}), "correct": correct}
        for text, correct in judgements
    ]
    sheet = write_lines(project.answers.with_name("judged.jsonl"), *rows)
    cli("review", "-s", project.rubric.parents[1], "--import", sheet, "--by", "a model")


def suggested(project, *options):
    return [
        (one["form"], one["mends"])
        for one in valid(json.loads(project.run("--json", *options).stdout), "suggestions")
    ]


@pytest.mark.parametrize(
    ("judgement", "threshold", "expected"),
    [
        (("Get it realigned.", True), 0.5, [("realigned", 1), ("misaligned", 0)]),
        (("Get it realigned.", True), 1, [("misaligned", 0), ("realigned", 0)]),
        (("Misaligned; get it realigned.", True), 1, [("misaligned", 1), ("realigned", 1)]),
        (("Misalignment; get it realigned.", True), 0.5, [("misaligned", 0), ("realigned", 0)]),
        (("Misaligned.", False), 0.5, [("realigned", 0)]),
        (("The belt is misaligned.", False), 0.5, [("realigned", 0)]),
        (("Realign the misaligned belt.", False), 0.5, [("realigned", 0)]),
        (("Unbalance.", False), 0.5, [("misaligned", 0), ("realigned", 0)]),
    ],
    ids=[
        "a false fail",
        "one that still fails",
        "one that needs both",
        "a right answer that passes already",
        "a wrong answer",
        "one that is not among the sources",
        "one that would earn more",
        "one that holds no form",
    ],
)
def test_verdicts_order_and_veto_the_forms(project, judgement, threshold, expected):
    project.save(*ANSWERS)
    judge(project, [judgement])
    assert suggested(project, "--threshold", str(threshold)) == expected


def test_forms_that_pass_a_wrong_answer_only_together_are_not_both_proposed(project):
    project.save(*ANSWERS)
    (project.rubric.parents[1] / "harbor-tasks.toml").write_text("threshold = 1")
    judge(project, [("Realigned, and now misaligned.", False)])
    assert suggested(project) == [("misaligned", 0)]


def test_the_latest_verdict_counts(project):
    project.save(*ANSWERS)
    judge(project, [("Get it realigned.", False)])
    judge(project, [("Get it realigned.", True)])
    assert 'add "realigned" (inflection) to change 1 answer and mend 1 false fail' in project.run().stdout


def test_a_stale_verdict_vetoes_nothing_and_is_counted(project):
    project.save(*ANSWERS)
    judge(project, [("Misaligned.", False)])
    project.rubric.with_name("groundtruth.txt").write_text('{"response": "y"}')
    assert suggested(project) == [("misaligned", 0), ("realigned", 0)]
    assert "stale: 1 verdict" in project.run().stderr


def test_the_report_heeds_the_verdicts_too(project, tmp_path):
    project.save(*ANSWERS)
    page = tmp_path / "report.html"
    linked = []
    for correct in (True, False):
        judge(project, [("Misaligned.", correct)])
        cli("rescore", *project.arguments[1:], "--html", page)
        linked.append(">misaligned<" in page.read_text())
    assert linked == [True, False]
