import pytest

from grader import grade

SCORES = [
    ('{"a": {"b": [1, 2]}}', '{"a": {"b": [1]}}', 2 / 3),
    ('{"a": 1}', '{"A": 1}', 0),
    ('{"a": true}', '{"a": 1}', 0),
    ('{"a": true}', "{'a': True}", 1),
    ('{"a": null}', "{}", 0),
    ('{"a": null}', '{"a": null}', 1),
    ('{"a": []}', '{"a": {}}', 0),
    ("{}", "Nothing: {}", 1),
    ('{"a": 1234}', '{"a": "1,234.0"}', 1),
    ('{"a": 0.3333333}', '{"a": 0.33333334}', 1),
    ('{"a": 0.333333}', '{"a": 0.333334}', 0),
    ('{"a": 0.0000001}', '{"a": 0.0000002}', 0),
    ('{"a": 0.0000001}', '{"a": 1.0000001e-7}', 1),
    ('{"a": 0}', '{"a": -0.0}', 1),
    ('{"a": 1000}', '{"a": 1e3}', 1),
    ('{"a": 12345678901234567890}', '{"a": 12345678901234567891}', 0),
    ('{"a": 6}', '{"a": "Boiler 6"}', 0),
    ('{"a": 1}', '<think>{"a": 1}</think>{"a": 2}', 0),
    ('{"a": 1}', '[{"a": 1}]', 0),
    ("[1, 2]", "First [3], then:\n```\n[1, 2]\n``` (rows 3, 4) (5, 6)", 1),
    ("[1, 2]", "Answer: (1, 2)", 1),
    ("[1, 2]", "1, 2", 0),
    ("[1, 2]", 'See {"rows": [1, 2]}', 0),
    ("6", '{"asset": "Boiler 6"}', 0),
    ("6", 'It is {"count": 6}', 0),
    ("6", '{"asset": "Boiler 6"', 0),
    ("6", 'The tool gave {"rows": 9}, so 6 remain', 1),
    ("6", "Pump P-101 has 6 orders", 1),
    ("6", "Either 6 or 7", 0),
    ("6", "Answer: 6 or 7", 0),
    ("6", "I read 9.\n**Final answer:** 6 orders (of 9)", 1),
    ("6", "Answer: 5\nAnswer: 6\nI read 9 rows.", 1),
    ("6", "Of 9 rows, the answer is **6**.", 1),
    ("6", "9 rows.\n<Answer>6</Answer>", 1),
    ("6", "<think>6</think>7", 0),
    ("6", "9 rows\n```\n6\n```", 1),
    ("6", "-6", 0),
    ("6", "It is 0.6", 0),
    ("5", ".5", 0),
    ("-6", "It fell to −6.", 1),
    ("1,234", "There are 1234.", 1),
    ("C", "(C)", 1),
    ("C", "I pick **c**.\n", 1),
    ("C", "Answer: C\nIt fits best.", 1),
    ("C", "It is basic", 0),
    ("A", "N/A", 0),
    ("T", "I can't", 0),
    ("C", "<think>C</think>B", 0),
    ("FC220", '"fc220"', 1),
    ("FC220", "Answer:\n```text\nFC220\n```\nDone.", 1),
    ("FC220", "Answer: FC220\nResult: FC221", 0),
    ("FC220", "It is not FC220", 0),
    ("FC220", "<think>hm</think>\nFC220", 1),
    ("Result: ok", "Result: ok", 1),
    ("true", "Answer: True", 1),
    ("true", "1", 0),
    ("```json\n[1]\n```", "[1]", 1),
]


@pytest.mark.parametrize(("gold", "answer", "score"), SCORES)
def test_score(gold, answer, score, scenario_of):
    result = grade(scenario_of(gold), answer)
    assert (result.score, result.passed, result.rule) == (pytest.approx(score), score == 1, "structured")


@pytest.mark.parametrize("gold", sorted({gold for gold, _, _ in SCORES}))
def test_the_gold_earns_full_marks(gold, scenario_of):
    scenario = scenario_of(gold)
    assert grade(scenario, scenario.gold_text).score == 1


def test_fields_show_both_sides(scenario_of):
    assert grade(scenario_of('{"a": {"b": [1.5, "x"]}}'), '{"a": {"b": [1.5]}, "c": 2}').to_dict()[
        "fields"
    ] == [
        {"path": "a.b[0]", "expected": 1.5, "got": 1.5, "match": True},
        {"path": "a.b[1]", "expected": "x", "got": None, "match": False},
        {"path": "c", "expected": None, "got": 2, "match": False},
    ]


@pytest.mark.parametrize("gold", ["[1]", '{"a": 1}', "1", "A", "word"])
def test_a_deep_answer_is_too_large(gold, scenario_of):
    assert grade(scenario_of(gold), "[" * 2000 + "]" * 2000).reason == "too_large"
