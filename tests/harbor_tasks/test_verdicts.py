"""`review` through sheets, the store, and the figures that verdicts give."""

import csv
import json
import random
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest

from harbor_tasks.sheets import write_sheet
from harbor_tasks.verdicts.estimate import Judged, Stratum, interval, kappa
from tests.grader.samples import write_scenario
from tests.harbor_tasks.support import cli, summary_of, valid, write_lines

SCENARIOS = 60
RUBRIC = {"required_terms": ["pump"]}


def reply(word, number):
    return json.dumps({"response": f"The {word} in bay {number}."})


def is_right(text):
    """People also accept a blower, which the rubric lacks."""
    return "pump" in text or "blower" in text


class Project:
    """Run a passes 30 of 60 and deserves 50. Run b passes and deserves 40."""

    def __init__(self, folder):
        self.folder, self.suite, self.sheet = folder, folder / "suite", folder / "sheet.csv"
        self.store = self.suite / "verdicts.jsonl"
        for number in range(SCENARIOS):
            self.write(number)
        words = {"a": ["pump"] * 3 + ["blower"] * 2 + ["valve"], "b": ["big pump"] * 4 + ["fan"] * 2}
        self.records = [
            {"scenario_id": number, "model": run, "answer": reply(choices[number % 6], number)}
            for run, choices in words.items()
            for number in range(SCENARIOS)
        ]
        self.answers = write_lines(folder / "answers.jsonl", *self.records)

    def write(self, number, gold='{"response": "The pump."}', rubric=RUBRIC, question="What failed?"):
        write_scenario(self.suite / f"scenario_{number}", gold, rubric, question)

    def export(self, *options):
        self.sheet.unlink(missing_ok=True)
        cli("review", self.answers, "-s", self.suite, "--export", self.sheet, *options)
        with self.sheet.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def hand_in(self, rows, *options, name="filled.csv", status=0):
        write_sheet(self.folder / name, list(rows[0]), [list(map(str, row.values())) for row in rows])
        return cli("review", "-s", self.suite, "--import", self.folder / name, *options, status=status)

    def judge(self, rows, *options, **more):
        return self.hand_in([row | {"correct": is_right(row["answer"])} for row in rows], *options, **more)

    def by_hand(self, word):
        rows = [record for record in self.records if word in record["answer"]]
        return self.judge([{"scenario_id": row["scenario_id"], "answer": row["answer"]} for row in rows])

    def summary(self, *options):
        return summary_of("rescore", self.answers, "-s", self.suite, *options)

    def figures(self, run="a"):
        return next(row["verdicts"] for row in self.summary()["runs"] if row["run"] == run)

    def rate(self):
        return self.figures()["pass_rate"], self.figures()["interval"]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_sheet_hides_runs_and_scores_and_runs_take_turns(project):
    rows = project.export("--sample", 7)
    assert list(rows[0]) == [
        "answer_id",
        "scenario_id",
        "question",
        "gold",
        "answer",
        "draw",
        "correct",
        "note",
    ]
    assert [row["draw"] for row in rows] == [rows[0]["draw"], rows[1]["draw"]] * 7
    assert {row["correct"] + row["note"] for row in rows} == {""}
    assert (project.suite / ".gitattributes").read_text() == "verdicts.jsonl merge=union\n"


def test_the_failed_are_drawn_more_densely_and_later_calls_go_on(project):
    first = project.export("--sample", 14)
    of_a = [row["answer"] for row in first if "big" not in row["answer"] and "fan" not in row["answer"]]
    assert sum("pump" not in text for text in of_a) == 10
    assert project.export("--sample", 14, "--seed", 9) == first
    project.judge(first)
    second = project.export("--sample", 14)
    assert len({row["answer_id"] for row in first + second}) == 56


def test_a_seed_decides_the_draw(tmp_path):
    one, same, other = (Project(tmp_path / str(n)).export("--seed", seed) for n, seed in enumerate((1, 1, 2)))
    assert one == same != other


def test_the_rate_is_each_groups_mean_times_its_share(project):
    rows = project.export("--sample", 14)
    project.judge(rows)
    blowers = sum("blower" in row["answer"] for row in rows)
    figures = project.figures()
    assert figures["pass_rate"] == pytest.approx(0.5 + 0.5 * blowers / 10)
    assert figures["agreement"] == pytest.approx(1 - 0.5 * blowers / 10)
    assert figures["interval"][0] < 50 / 60 < figures["interval"][1]
    assert [figures[name] for name in ("count", "false_passes", "false_fails", "fitted")] == [
        14,
        0,
        blowers,
        False,
    ]


def test_the_rate_is_exact_once_all_are_judged_and_overrules_a_lead(project):
    assert project.summary()["comparisons"][0]["is_clear"]
    project.by_hand("bay")
    summary = project.summary()
    assert project.rate() == (pytest.approx(50 / 60), [pytest.approx(50 / 60)] * 2)
    assert project.figures()["kappa"] == pytest.approx(1 / 3)
    assert summary["pooled"]["verdicts"]["pass_rate"] == 0.75
    assert [(pair["run"], pair["is_clear"]) for pair in summary["comparisons"]] == [("b", False)]


def test_each_scenario_weighs_the_same_and_pooled_is_over_answers(project):
    project.records = project.records[5:7] + project.records[6:7] * 2
    write_lines(project.answers, *project.records)
    project.by_hand("bay")
    assert (project.figures()["pass_rate"], project.figures()["count"]) == (0.5, 4)
    assert project.summary()["pooled"]["verdicts"]["pass_rate"] == 0.75


def test_there_is_no_rate_without_a_sample_of_each_group_or_for_other_answers(project):
    assert project.figures() is None
    rows = project.export("--sample", 10)
    project.by_hand("valve")
    assert project.rate() == (None, None)
    project.judge([row for row in rows if "pump" in row["answer"]])
    assert project.rate() == (None, None)
    project.judge(rows)
    assert project.rate()[0] > 0.5
    write_lines(project.answers, *project.records[1:])
    assert project.rate() == (None, None)


def test_verdicts_picked_by_hand_do_not_fill_a_sheets_blanks(project):
    project.judge(project.export("--sample", 20)[:12])
    before = project.rate()
    project.by_hand("blower")
    assert project.rate() == before
    assert project.figures()["false_fails"] == 20


def test_an_earlier_verdict_is_reused_at_its_turn_and_not_before(tmp_path):
    plain, picked = Project(tmp_path / "plain"), Project(tmp_path / "picked")
    order = [
        row
        for row in plain.export("--sample", 60)
        if "big" not in row["answer"] and "fan" not in row["answer"]
    ]
    picked.by_hand("blower")
    rows = picked.export("--sample", 12)
    assert not any("blower" in row["answer"] for row in rows)
    last_valve = [row for row in rows if "valve" in row["answer"]][1]
    picked.judge(rows[: rows.index(last_valve) + 1])
    plain.judge(order[: order.index(last_valve) + 1])
    assert picked.rate()[0] == plain.rate()[0] > 0.5


def test_attempts_are_drawn_and_not_texts_so_a_repeated_one_weighs_as_often_as_it_came_up(project):
    texts = [reply("blower", 0)] * 40 + [reply("valve", number) for number in range(20)]
    write_lines(project.answers, *({"scenario_id": 0, "model": "a", "answer": text} for text in texts))
    rows = project.export("--sample", 6)
    project.judge(rows)
    drawn = json.loads(project.store.read_text().splitlines()[0])["failed"]["ids"]
    judged = {row["answer_id"]: is_right(row["answer"]) for row in rows}
    sample = [judged[answer] for answer in takewhile(judged.__contains__, drawn)]
    assert (len(drawn), len(judged)) == (60, 6)
    assert project.rate()[0] == pytest.approx(sum(sample) / len(sample))


@pytest.mark.parametrize(("kept", "stop"), [(0.5, 1), (1, 0.3)], ids=["half-filled", "early-stop"])
def test_answers_that_runs_share_weigh_no_more_and_no_less_than_the_rest(project, kept, stop):
    """All fail. Half are right, and those are the same in every run."""
    records = [
        {"scenario_id": number, "model": run, "answer": reply("blower" if number % 2 else f"fan {run}", 0)}
        for run in "abcd"
        for number in range(SCENARIOS)
    ]
    write_lines(project.answers, *records)
    rates = []
    for seed in range(20):
        project.store.unlink(missing_ok=True)
        rows, chance = project.export("--sample", 24, "--seed", seed), random.Random(seed)
        project.judge([row for row in rows[: int(len(rows) * stop)] if chance.random() < kept])
        rates.append(project.summary()["pooled"]["verdicts"]["pass_rate"])
    assert sum(rates) / len(rates) == pytest.approx(0.5, abs=0.05)


def test_the_interval_of_a_small_run_reaches_whole_answers_and_stays_within_what_is_possible():
    assert interval([Stratum(10, [Judged(1, number < 4, True) for number in range(8)], 2)]) == (0.4, 0.6)


def test_editing_a_rubric_keeps_the_rate_and_marks_agreement_as_fitted(project):
    project.judge(project.export("--sample", 20))
    before = project.rate()
    for number in range(SCENARIOS):
        project.write(number, rubric={"required_terms": [{"any_of": ["pump", "blower"]}]})
    assert project.rate() == before
    assert (project.figures()["fitted"], project.figures()["agreement"]) == (True, 1)
    assert "fresh verdicts" in cli("rescore", project.answers, "-s", project.suite, "--full").stdout


@pytest.mark.parametrize("edit", [{"question": "What broke?"}, {"gold": '{"response": "A pump."}'}])
def test_a_verdict_on_an_earlier_question_or_gold_is_stale(project, edit):
    rows = project.export("--scenario", 0)
    project.by_hand("bay 1.")
    project.write(0, **edit)
    project.write(1, **edit)
    project.judge(rows)
    summary = project.summary()
    assert summary["pooled"]["verdicts"] is None
    assert "stale: 4 verdicts" in summary["notes"][0]


@pytest.mark.parametrize("name", ["back.csv", "back.xlsx", "back.jsonl"])
def test_a_sheet_that_a_spreadsheet_has_reordered_and_mangled_imports_the_same(tmp_path, name):
    plain, mangled = Project(tmp_path / "plain"), Project(tmp_path / "mangled")
    plain.judge(plain.export("--sample", 15)[:20])
    rows = mangled.export("--sample", 15)
    words = {
        True: ["Yes", " y", "TRUE", "1", "Right", "pass"],
        False: ["No", "N", "FALSE", "0", "wrong", "Fail"],
    }
    for number, row in enumerate(rows[:20]):
        row.update(correct=words[is_right(row["answer"])][number % 6], answer="#NAME?", scenario_id="1-Jan")
    random.Random(0).shuffle(rows)
    assert "Imported 20 verdicts. 10 rows had none." in mangled.hand_in(rows, name=name).stdout
    assert mangled.figures() == plain.figures()
    assert "Imported 0 verdicts. 20 rows repeated" in mangled.hand_in(rows, name=name).stdout


@pytest.mark.parametrize("heading", ["ï»¿answer_id", 'ï»¿"answer_id"'])
def test_a_sheet_that_was_opened_as_latin_1_keeps_its_ids(project, heading):
    rows = [{heading: row.pop("answer_id"), **row, "answer": "7"} for row in project.export("--sample", 5)]
    assert "Imported 10 verdicts" in project.judge(rows).stdout


def test_a_drawn_row_without_its_id_is_known_by_its_text_or_refused(project):
    rows = [{"key": row.pop("answer_id"), **row} for row in project.export("--sample", 5)]
    changed = [row | {"answer": row["answer"].lower()} for row in rows]
    assert "no answer_id" in project.judge(changed, status=1).stderr
    assert project.judge(rows).stderr == ""
    assert project.rate()[0] is not None


def test_an_import_says_when_two_rows_differ_on_an_answer(project):
    rows = [{"scenario_id": 0, "answer": reply("pump", 0), "correct": said} for said in ("yes", "no")]
    assert "Imported 1 verdict. 1 row said the opposite" in project.hand_in(rows).stdout
    assert project.figures()["false_passes"] == 1


def test_an_import_says_which_verdicts_are_no_sample(project):
    assert "No draw is named for 10 verdicts" in project.by_hand("valve").stderr


def test_every_faulty_row_is_named_and_nothing_is_imported(project):
    rows = [
        {"scenario_id": one, "answer": "x", "correct": said}
        for one, said in ((1, "yes"), (2, "maybe"), (99, "no"))
    ]
    message = project.hand_in(rows, status=1).stderr
    assert "filled.csv:3" in message and '"maybe"' in message and "filled.csv:4" in message
    assert not project.store.exists()


def test_export_never_overwrites_work_or_input(project):
    rows = project.export("--sample", 2)
    command = ("review", project.answers, "-s", project.suite, "--export")
    write_sheet(project.sheet, list(rows[0]), [list((rows[0] | {"correct": "yes"}).values())])
    for path in project.sheet, project.answers, project.store:
        before = path.read_bytes()
        cli(*command, path, status=1)
        assert path.read_bytes() == before
    cli("review", "-s", project.suite, "--import", project.sheet)
    assert "Wrote 100 answers" in cli(*command, project.sheet).stdout


def test_the_latest_verdict_counts_in_any_order_of_lines_and_disputes_are_listed(project):
    row = {"scenario_id": 0, "answer": reply("pump", 0)}
    project.hand_in([row | {"correct": "yes"}], "--by", "first")
    project.hand_in([row | {"correct": "no"}], "--by", "second")
    project.store.write_text("".join(reversed(project.store.read_text().splitlines(keepends=True))))
    assert project.figures()["false_passes"] == 1
    assert "first says right, second says wrong" in project.summary()["notes"][0]


def test_a_line_that_a_kill_cut_short_costs_no_other(project):
    project.by_hand("valve")
    project.store.write_bytes(project.store.read_bytes()[:-40])
    project.by_hand("blower")
    assert project.figures()["count"] == 29
    assert "1 line that cannot be read: 10" in project.summary()["notes"][0]


def test_a_later_format_is_refused(project):
    project.store.write_text('{"format": 2, "kind": "verdict"}\n')
    assert "Upgrade" in cli("rescore", project.answers, "-s", project.suite, status=1).stderr


def test_every_line_fits_the_schema(project):
    project.judge(project.export("--sample", 1))
    lines = [valid(json.loads(line), "verdicts") for line in project.store.read_bytes().splitlines()]
    assert {(line["format"], line["kind"]) for line in lines} == {
        (1, "draw"),
        (1, "exported"),
        (1, "verdict"),
    }


def test_imports_at_the_same_time_lose_nothing(project):
    rows = project.export("--sample", 60)
    importing = []
    for part in range(4):
        sheet = project.folder / f"{part}.csv"
        write_sheet(sheet, ["answer_id", "correct"], [[row["answer_id"], "yes"] for row in rows[part::4]])
        command = [sys.executable, "-m", "harbor_tasks", "review", "-s", project.suite, "--import", sheet]
        importing.append(subprocess.Popen(command, stdout=subprocess.DEVNULL))
    assert [process.wait() for process in importing] == [0] * 4
    assert project.summary()["pooled"]["verdicts"]["count"] == 120


def test_verdicts_survive_a_moved_and_renamed_run(project):
    project.judge(project.export("--sample", 10))
    before = project.figures()
    moved = [record | {"model": "z"} for record in reversed(project.records) if record["model"] == "a"]
    project.answers = write_lines(project.folder / "moved.jsonl", *moved)
    project.suite = shutil.move(project.suite, project.folder / "elsewhere")
    assert project.figures("z") == before


def test_check_warns_where_a_rubric_no_longer_agrees_with_a_verdict(project):
    project.by_hand("bay")
    project.write(0, rubric={"required_terms": ["the pump", "seal", "gland"]})
    project.write(3, rubric={"required_terms": [{"any_of": ["pump", "blower"]}]})
    project.write(5, rubric={"required_terms": [{"any_of": ["pump", "valve"]}]})
    findings = json.loads(cli("check", "-s", project.suite, "--json").stdout)["findings"]
    assert [one["scenario_id"] for one in findings if one["code"] == "verdict-broken"] == ["0", "0", "5"]


def test_every_output_shows_the_judged_rate_or_says_that_there_is_none(project):
    def outputs():
        markdown = project.folder / "out.md"
        shown = cli("rescore", project.answers, "-s", project.suite, "--markdown", markdown).stdout
        return shown, markdown.read_text()

    assert all("not been checked against people" in text for text in outputs())
    project.by_hand("bay")
    assert all("83.3%" in text and "not been checked" not in text for text in outputs())
    assert len(project.export("--reason", "false_fail")) == 20


def test_without_a_terminal_review_says_so_and_stores_nothing(project):
    assert "--export" in cli("review", project.answers, "-s", project.suite, status=1).stderr
    assert not project.store.exists()


@pytest.mark.parametrize(("right", "size"), [(0, 20), (7, 20), (50, 50)])
def test_the_interval_of_one_large_group_is_jeffreys(right, size):
    from scipy.stats import beta

    sample = [Judged(1, number < right, True) for number in range(size)]
    low, high = beta.interval(0.95, right + 0.5, size - right + 0.5)
    expected = min(low, right / size), max(high, right / size)
    assert interval([Stratum(1e9, sample, 10**9)]) == pytest.approx(expected, abs=0.012)


def test_kappa_has_no_value_where_all_agree_on_one_thing():
    assert kappa([Judged(1, True, True)] * 3) is None
