"""fmea, fcc, tolerances, weights and forbidden terms. The cases are model-written and model-labelled."""

import json
from datetime import datetime, timedelta
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import ScenarioError, grade, load_scenario
from grader.explain import check_in_words, explanation
from grader.signature import SCORING_VERSION, Settings, Signature
from grader.tolerances.items import ItemKeys
from grader.tolerances.pairing import pairs_of
from tests.grader.samples import GOLD, RUBRIC, cases, write_files

CASES = cases("methods.jsonl")
NUMERIC = {"scoring_method": "fcc", "match": "numeric", "numeric_tolerance": 2}
CODES = {"scoring_method": "fcc", "match": "set_f1", "f1_pass_threshold": 0.8}
RELATIVE = {"match": "numeric", "relative_tolerance": 0.05}
FMEA = {"scoring_method": "fmea"}
MODES = {"asset": "Fan", "failure_modes": {"Slip": "", "Wear": ""}}


@pytest.fixture
def load(tmp_path):
    def load(gold, meta=None, rubric=None):
        files = {
            "groundtruth.txt": gold,
            "scenario_meta.json": meta or {},
            "groundtruth_eval.json": rubric or {},
        }
        return load_scenario(
            write_files(tmp_path, {name: json.dumps(value) for name, value in files.items()})
        )

    return load


def keys(**modes):
    return {"keys": {name: {"mode": rule} if isinstance(rule, str) else rule for name, rule in modes.items()}}


def has_a_sound_gold(case):
    """The gold of the cases on weights lacks one of its concepts."""
    return case.values[0]["expect"] != "refused" and not case.id.startswith("weights")


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    folder = write_files(tmp_path / "scenario_1", case["files"])
    if case["expect"] == "refused":
        with pytest.raises(ScenarioError, match="scenario_1"):
            load_scenario(folder)
        return
    scenario = load_scenario(folder)
    result = grade(scenario, case["answer"])
    assert {name: result.to_dict()[name] for name in case["expect"]} == pytest.approx(
        case["expect"], abs=0.001
    )
    assert Signature.parse(str(result.signature)) == result.signature
    assert explanation(result)[0].startswith(f"Scenario 1: score {result.score:.3f}")


@pytest.mark.parametrize("case", [case for case in CASES if has_a_sound_gold(case)])
def test_the_oracle_earns_all_and_no_answer_nothing(case, tmp_path):
    scenario = load_scenario(write_files(tmp_path, case["files"]))
    right, blank = grade(scenario, scenario.right_answer), grade(scenario, "")
    assert (right.score, right.passed, scenario.holds_answer(scenario.right_answer)) == (1, True, True)
    assert (blank.score, blank.passed, blank.reason) == (0, False, "no_answer")
    assert not any(grade(scenario, wrong.text).passed for wrong in scenario.wrong_answers(Settings()))


@pytest.mark.parametrize(
    ("gold", "meta", "rubric", "signature"),
    [
        ({"a": 1}, None, None, "structured"),
        ({"a": 1}, RELATIVE, None, "structured:relative|tolerance:0.05"),
        ({"a": 1}, None, keys(a="measure"), "structured:keys"),
        ({"a": 1}, FMEA, None, "fmea:facts|pass:0.8"),
        (MODES, FMEA | {"f1_pass_threshold": 1}, None, "fmea:modes|pass:1"),
        (27, NUMERIC, None, "fcc:numeric|tolerance:2"),
        (["a"], CODES, None, "fcc:set_f1|pass:0.8"),
    ],
)
def test_a_signature_names_only_what_was_applied(load, gold, meta, rubric, signature):
    result = grade(load(gold, meta, rubric), "", "f1", 0.9, reward="guarded")
    assert str(result.signature) == f"{signature}|v{SCORING_VERSION}"


def test_every_setting_is_in_the_digest(load):
    times = [{"a": "2025-01-01", "b": 1}, {"a": "2025-01-02", "b": 2}]
    weighted = {"required_terms": [{"concept": "pump", "weight": 2}]}
    variants = [
        ({"x": times}, None, None),
        ({"x": times}, RELATIVE, None),
        ({"x": times}, RELATIVE | {"relative_tolerance": 0.06}, None),
        ({"x": times}, FMEA, None),
        ({"x": times}, FMEA | {"f1_pass_threshold": 0.9}, None),
        ({"x": times}, None, keys(x="set_match")),
        ({"x": times}, None, keys(x={"mode": "set_match", "tolerance_s": 5})),
        ({"x": times}, None, keys(x={"mode": "set_match", "match_on": ["a"]})),
        ({"x": times}, None, keys(x="set_contained")),
        ({"x": times}, None, keys(x={"mode": "set_contained", "n": 1})),
        ([1], NUMERIC, None),
        ([1], NUMERIC | {"numeric_tolerance": 3}, None),
        ([1], CODES, None),
        ([1], CODES | {"f1_pass_threshold": 1}, None),
        ({"response": "pump"}, None, {"required_terms": ["pump"]}),
        ({"response": "pump"}, None, weighted),
        ({"response": "pump"}, None, weighted | {"forbidden_terms": ["fan"]}),
    ]
    assert len({load(*variant).digest for variant in variants}) == len(variants)


@pytest.mark.parametrize(("gold", "is_the_same"), [(GOLD, False), ("27", True)])
def test_the_question_is_in_the_digest_where_it_can_change_a_grade(scenario_of, gold, is_the_same):
    first, padded, edited = (scenario_of(gold, None, text).digest for text in ("Why?", "Why?\n", "Why not?"))
    assert first == padded
    assert (first == edited) is is_the_same


@pytest.mark.parametrize(
    ("gold", "meta", "rubric", "answer", "words"),
    [
        (["Leak", "Jam"], CODES, None, ["leak", "Fire"], ["found", "missing", "extra"]),
        (MODES, FMEA, None, {"failure_modes": {"Wear": 0, "Ice": 0}}, ["missing", "found", "extra"]),
        (27, NUMERIC, None, 30, ["expected 27, got 30, off by 3 (may be 2 off)"]),
        ([1, 2], NUMERIC, None, [1], ["matches 1", "missing, expected 2"]),
        ({"a": 240}, RELATIVE, None, {"a": 247, "b": 1}, ["expected 240, got 247, off by 7", "extra, got 1"]),
        ({"a": "2-4"}, None, keys(a="measure"), {"a": 5}, ['expected "2-4", got 5 (may be from 2 to 4)']),
        (
            {"a": None, "b": 1},
            None,
            None,
            {"a": 1, "b": None},
            ["expected null, got 1", "expected 1, got null"],
        ),
    ],
)
def test_an_explanation_says_what_matched_is_missing_is_extra_or_is_off(
    load, gold, meta, rubric, answer, words
):
    result = grade(load(gold, meta, rubric), answer)
    assert [check_in_words(check, result) for check in result.checks] == words


@pytest.mark.parametrize(
    ("gold", "meta", "rubric", "codes"),
    [
        (27, NUMERIC, None, []),
        (0, NUMERIC, None, []),
        (2, NUMERIC, None, ["zero-passes"]),
        ([70, 1], NUMERIC, None, []),
        ({"a": 9}, RELATIVE | {"relative_tolerance": 5}, None, ["zero-passes"]),
        ({"a": "0-9", "b": 4}, None, keys(a="measure"), ["zero-passes"]),
        ([], CODES, None, ["empty-passes"]),
        (["a"], CODES | {"f1_pass_threshold": 0}, None, ["empty-passes"]),
        (MODES | {"failure_modes": {}}, FMEA, None, ["empty-passes"]),
        ({"a": []}, None, keys(a="set_match"), ["empty-passes"]),
        ({"a": 5}, None, keys(b="measure"), ["relaxes-nothing"]),
        ({"a": 5}, None, keys(a="near"), ["relaxes-nothing"]),
        ({"a": [5]}, None, keys(a="measure"), ["relaxes-nothing"]),
        ({"a": 5}, None, keys(a={"mode": "measure", "tolerance_s": 3}), ["relaxes-nothing"]),
        ({"a": [5]}, None, keys(a={"mode": "set_match", "n": 1}), ["relaxes-nothing"]),
        ({"a": 5}, None, keys(a={"mode": "measure", "notes": "Read off a gauge.", "n": None}), []),
        ({"a": 5}, FMEA, keys(a="measure"), ["unused-setting"]),
        ({"a": 5}, {"f1_pass_threshold": 0.5}, None, ["unused-setting"]),
        (
            {"response": "pump, not fan"},
            None,
            {"required_terms": ["pump"], "forbidden_terms": ["fan"]},
            ["gold-has-forbidden-term"],
        ),
    ],
)
def test_a_method_audits_its_settings(load, gold, meta, rubric, codes):
    assert [code for code, _ in load(gold, meta, rubric).warnings(Settings())] == codes


def times(count, shift=0):
    start = datetime(2025, 1, 1) + timedelta(seconds=shift)
    return [(start + timedelta(seconds=10 * step)).isoformat() for step in range(count)]


@pytest.mark.parametrize(
    ("gold", "rule", "answer", "words"),
    [
        (["a", "b"], "set_match", ["b", "c"], 'got ["b", "c"] (missing "a"; extra "c"; in any order)'),
        (list("abcde"), "set_match", [], '(missing "a", "b", "c" and 2 more; '),
        (["a", "b"], "set_match", ["a", "A"], "(an item is repeated; "),
        (["a"], "set_match", list(range(600)), "(600 items; "),
        (["a", "b"], "set_contained", ["z"], '(1 item; extra "z"; any 2'),
        (
            times(2),
            {"mode": "set_match", "tolerance_s": 2},
            times(1, 1),
            '(missing "2025-01-01T00:00:10"; in',
        ),
        ("2025-01-01", "timestamp", "2025-01-01T01:00", "(off by 3,600 s; "),
        ("1000000-2000000", "measure", 5, "from 1000000 to 2000000"),
        (9, "measure", 9_000_000, "off by 8,999,991"),
    ],
)
def test_an_explanation_says_why_a_rule_does_not_hold(load, gold, rule, answer, words):
    assert words in explanation(grade(load({"x": gold}, None, keys(x=rule)), {"x": answer}))[2]


@pytest.mark.parametrize(
    ("gold", "right", "wrong"),
    [
        ("20-30 hours", [25, "25 Hours"], ["25 days", 31]),
        ("Between 20 and 30 hours.", [25, "25 hours"], ["25 days"]),
        ("20 to 30 (roughly)", [25, "25 days"], ["25 million"]),
        ("$20 to $30", [25, "$25", "25 dollars"], ["€25"]),
        ("20%-30%", [25, "25%"], ["$25"]),
        ("2 to 3 million", ["2 to 3 million"], [2.5]),
        ("2k-3k", ["2k-3k"], [2.5]),
    ],
)
def test_a_number_in_a_range_may_not_be_of_another_kind(load, gold, right, wrong):
    scenario = load({"x": gold}, None, keys(x="measure"))
    assert [got for got in right + wrong if grade(scenario, {"x": got}).passed] == right


def test_weights_sum_without_a_rounding_error(load):
    concepts = [
        {"concept": name, "weight": weight} for name, weight in (("aa", 0.1), ("bb", 0.2), ("cc", 0.3))
    ]
    assert (
        grade(load({"response": "aa bb cc"}, None, {"required_terms": concepts}), {"response": "cc"}).score
        == 0.5
    )


def test_a_shortened_explanation_shows_what_is_wrong_first(load):
    assert explanation(grade(load([0] * 30), [0] * 29 + [1]))[2].startswith("  - [29]")


@pytest.mark.parametrize(
    ("gold", "answer", "score"),
    [
        (63, '{"answer": 63}', 1),
        (63, '{"answer": [63]}', 0),
        (63, '{"answer": {"count": 63}}', 0),
        (63, '{"count": 63,\n"unit": "pumps"}', 0),
        (63, "```json\n[63]\n```", 0),
        (12345678901234567890, "12345678901234567891", 0),
        (12345678901234567890, "12,345,678,901,234,567,890", 1),
        (63, "1e99999999999999999999", 0),
    ],
)
def test_fcc_takes_one_number_as_the_finder_does_with_all_its_digits(load, gold, answer, score):
    assert grade(load(gold, NUMERIC | {"numeric_tolerance": 0}), answer).score == score


@pytest.mark.parametrize("times_each", [1, 2])
@given(data=st.data())
def test_pairing_finds_as_many_pairs_as_trying_every_order(times_each, data):
    items = st.lists(st.lists(st.integers(0, 6), min_size=times_each, max_size=times_each), max_size=4)
    golds, answers = data.draw(items), data.draw(items)
    most = max(
        sum(
            bool(answer) and all(abs(a - b) <= 1 for a, b in zip(gold, answer))
            for gold, answer in zip(golds, order)
        )
        for order in permutations(answers + [[]] * (len(golds) - len(answers)))
    )
    wanted, got = ([[times(7)[step] for step in item] for item in side] for side in (golds, answers))
    assert len(pairs_of(wanted, got, ItemKeys(wanted), 10)) == most


def test_many_timestamps_pair_with_no_limit(load):
    scenario = load({"x": times(20_000)}, None, keys(x={"mode": "set_match", "tolerance_s": 600}))
    assert [grade(scenario, {"x": times(20_000, shift)[::-1]}).score for shift in (600, 601)] == [1, 0]


def test_items_with_several_timestamps_pair_up_to_a_limit(load):
    def spans(count, shift=0):
        return {"x": [{"from": time, "to": time} for time in times(count, shift)]}

    rule = keys(x={"mode": "set_match", "tolerance_s": 15})
    assert grade(load(spans(500), None, rule), {"x": spans(500, 5)["x"][::-1]}).passed
    with pytest.raises(ScenarioError, match="at most 500 items"):
        load(spans(501), None, rule)


def test_a_grade_keeps_a_bounded_number_of_checks_and_counts_the_rest(load):
    result = grade(load([0] * 3000), [0] * 2500 + [1] * 800)
    assert (len(result.checks), result.left_out, result.checks[0].name) == (1000, (2300, 0), "[2500]")
    assert explanation(result)[1] == "2,500 of 3,300 values match."


@pytest.mark.parametrize(("rule", "score"), [("recall", 0.75), ("f1", 0.8)])
def test_every_rule_that_counts_concepts_sums_their_weights(load, rule, score):
    rubric = {"required_terms": [{"concept": "pump", "weight": 3}, "seal"]}
    assert grade(load({"response": "pump seal"}, None, rubric), {"response": "pump"}, rule).score == score


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        ("Which blower, and on which shift?", 1),
        ('{"response": "Which\\nblower?"}', 0.5),
        ('{"a": "blower", "b": "shift"}', 1),
        ("<think>A blower?</think>Which shift?", 0.5),
        ("<think>A blower, on the day shift?</think>", 0),
    ],
)
def test_with_the_mode_ignored_the_whole_text_counts(scenario_of, answer, score):
    result = grade(scenario_of(GOLD, RUBRIC), answer, ignore_mode=True)
    assert (result.score, result.mode_match) == (score, None)
    assert str(result.signature) == f"recall|pass:0.5|v{SCORING_VERSION}|ignore-mode"
