import pytest

from grader import grade
from tests.grader.samples import GOLD, RIGHT, RUBRIC, WRONG


def nested(depth):
    return '{"clarification": ' + "[" * (depth - 1) + '"pump shift"' + "]" * (depth - 1) + "}"


FOUND = [
    f"I use '{{' to open it. {RIGHT}",
    f'The sign "{{" opens it. {RIGHT}',
    f'Draft: {{"abstain": "Cannot\nActually: {RIGHT}',
    f"Draft: {{'abstain': 'Cannot\nActually: {RIGHT}",
    f"See [1] and [the log](x) (twice): {RIGHT} :-}}",
    f"[Final answer: {RIGHT}]",
    f"({RIGHT})",
    f"{{{RIGHT}}}",
    f"<THINKING>{WRONG}</THINKING>{RIGHT}",
    f"{RIGHT}<think>{WRONG}</think>",
    f"{RIGHT}<think>{WRONG}",
    f"<think>a<think>b</think>{WRONG}</think>{RIGHT}",
    f'<think>{{"abstain": "hm</think>{RIGHT}',
    "<think>{\"abstain\": \"hm</think>{'clarification': 'pump shift'}",
    f'The log says "<think>". {RIGHT}',
    f'<think>It says "hot"</think>"Hot" is unclear. {RIGHT}',
    f'{RIGHT}<think>End with "</think>". {WRONG}</think>',
    f'{RIGHT} {{"note": "</think>"}}',
    f"{RIGHT} [{WRONG}]",
    f'{RIGHT} {{"draft": {WRONG}, "cut": "of',
    f"{'[' * 5000} oh. {RIGHT}",
    f"\r\n```JSON\r\n{RIGHT}\r\n```\r\n",
    r"{'clarification': 'It\'s the pump\nor the shift?'}",
    r'So: {"clarification": "C:\dir, \u0070ump, \ud83d\ude00 shift"}',
    '{"clarification": ("Which pump" " and shift?")}',
    "{'clarification': '''Which pump?\nWhich shift?'''}",
    "{'clarification': ('pump', 'shift',), }",
    '{"clarification": "pump \\ud800 shift"}',
    '{"clarification": ["pump shift", ' + "9" * 20000 + ", 1e99999, NaN]}",
    nested(100),
]

REFUSED = [
    (f"Here: [{RIGHT}]", "not_an_object"),
    (f'[{RIGHT}, {{"abst', "not_an_object"),
    (f"({RIGHT},)", "not_an_object"),
    (f'{{"result": {RIGHT}', "not_an_object"),
    (f'```json\n{{"result": {RIGHT}\n```', "not_an_object"),
    ("{\"note\": \"say {'clarification': 'pump shift'} and", "not_an_object"),
    ("{\"note\": \"say {'clarification': 'pump shift'}\"\n```", "not_an_object"),
    ("\"{'clarification': 'pump shift'}\"", "not_an_object"),
    ('{"clarification": }', "not_an_object"),
    ('{"clarification", "pump"}', "not_an_object"),
    ('{"clarification": "pump",,}', "not_an_object"),
    (f"<think>{RIGHT}</think>", "not_an_object"),
    (f"{RIGHT}, {WRONG}", "wrong_mode"),
    ("So {'clarification': 'a', 'clarification': 'pump shift'}", "several_keys"),
    ("{1: 'pump shift'}", "wrong_mode"),
    ("\ufeff \n", "no_answer"),
    (None, "no_answer"),
    (nested(101), "too_large"),
    ("So: " + nested(50000), "too_large"),
    (RIGHT + " " * 2**20, "too_large"),
    (RIGHT + "é" * 2**19, "too_large"),
]


@pytest.mark.parametrize("answer", FOUND, ids=range(len(FOUND)))
def test_the_answer_is_found(answer, scenario_of):
    assert grade(scenario_of(GOLD, RUBRIC), answer).score == 1


@pytest.mark.parametrize(("answer", "reason"), REFUSED, ids=range(len(REFUSED)))
def test_the_gate_stays_closed(answer, reason, scenario_of):
    result = grade(scenario_of(GOLD, RUBRIC), answer, threshold=0)
    assert (result.score, result.passed, result.reason) == (0, False, reason)


def test_an_answer_of_exactly_the_limit_is_graded(scenario_of):
    assert grade(scenario_of(GOLD, RUBRIC), RIGHT.ljust(2**20)).score == 1


def test_an_answer_may_be_an_object_already(scenario_of):
    assert grade(scenario_of(GOLD, RUBRIC), {"clarification": "pump shift"}).score == 1


@pytest.mark.parametrize("settings", [{"rule": "best"}, {"threshold": 2}, {"threshold": float("nan")}])
def test_settings_that_make_no_scale_are_refused(settings, scenario_of):
    with pytest.raises(ValueError, match="must be"):
        grade(scenario_of(), RIGHT, **settings)
