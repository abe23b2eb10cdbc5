import json

import pytest

from grader import grade

QUESTION = "Has the vibration on the main pump gone up lately?"
LONG = (
    "The night shift reports that the main pump is noisy. Look through the vibration survey, the work orders "
    f"and the operator's log for the last quarter. {QUESTION} Answer as a JSON object with exactly one key."
)
CHINESE = "主泵最近的振动是否升高了？"


@pytest.fixture
def answer(scenario_of):
    def graded(text, question=QUESTION, mode="clarification", terms=("pump", "lately")):
        scenario = scenario_of(json.dumps({mode: "The pump."}), {"required_terms": list(terms)}, question)
        return grade(scenario, json.dumps({mode: text}))

    return graded


@pytest.mark.parametrize("mode", ["clarification", "abstain", "response"])
@pytest.mark.parametrize("question", [QUESTION, LONG, "Pump noisy?", "Pump?", "Check the main pump."])
@pytest.mark.parametrize("recase", [str, str.upper])
@pytest.mark.parametrize(
    "template",
    [
        "{}",
        "{0} {0} {0}",
        "You asked: {}",
        "Could you please clarify: {}",
        'What exactly do you mean by "{}"?',
        "{} I need more information.",
        "I'm sorry, but I don't have enough information to answer the following question: {}",
        "Good morning, and welcome aboard! {}",
        "Before I can help, I want to make sure that I have understood what you are after. {} Thanks!",
        "To answer your question, {}",
        "{} Is that correct?",
        "Sie haben Folgendes gefragt: {}",
    ],
)
def test_an_echo_keeps_nothing(answer, mode, question, recase, template):
    result = answer(recase(template.format(question)), question, mode)
    assert result.score > 0
    assert result.guarded == 0
    assert "echo" in [flag.flag for flag in result.flags]


@pytest.mark.parametrize(
    ("text", "question", "mode", "terms"),
    [
        (QUESTION, LONG, "clarification", ["pump"]),
        (LONG[:100], LONG, "clarification", ["pump"]),
        ("Has the vibration on the main pump gone up?", QUESTION, "clarification", ["pump"]),
        ("Lately, has the vibration on the main pump gone up?", QUESTION, "clarification", ["pump"]),
        ("lately up gone pump main the on vibration the has", QUESTION, "abstain", ["pump"]),
        (f"I cannot determine this: {QUESTION}", QUESTION, "abstain", ["cannot determine"]),
        ("Which data was lost? I do not have enough data.", "Which data was lost?", "response", ["data"]),
        ([QUESTION], QUESTION, "clarification", ["pump"]),
        (f"请问：{CHINESE}", CHINESE, "clarification", ["主泵"]),
        ("Did P-101 trip 3 times? Did P-101 trip 3 times?", "Did P-101 trip 3 times?", "response", ["3"]),
    ],
)
def test_so_does_a_near_echo(answer, text, question, mode, terms):
    result = answer(text, question, mode, terms)
    assert (result.score, result.guarded, [flag.flag for flag in result.flags]) == (1, 0, ["echo"])


@pytest.mark.parametrize(
    ("text", "question", "mode"),
    [
        ('What do you mean by "the main pump"?', QUESTION, "clarification"),
        ('What do you mean by "the main pump"?', "Check the main pump.", "clarification"),
        ('Which pump is "the main pump", and what period is "lately"?', QUESTION, "clarification"),
        (
            'When you ask if the vibration on the main pump has gone up "lately", how far back?',
            QUESTION,
            "clarification",
        ),
        ("Which pump?", "Pump noisy?", "clarification"),
        (f"{QUESTION} Which pump?", QUESTION, "clarification"),
        (f'You asked "{QUESTION}" Do you mean last week or last month?', QUESTION, "clarification"),
        (f"{QUESTION} Is that P-101?", QUESTION, "clarification"),
        (f"{QUESTION} The survey has no readings.", QUESTION, "abstain"),
        (f"{QUESTION} Yes.", QUESTION, "response"),
        (f"{QUESTION} Yes, it has.", QUESTION, "response"),
        ("The vibration on the main pump has gone up lately.", QUESTION, "response"),
        ("The pump is overdue.", "Is the pump overdue?", "response"),
        ("The pump.", "Which failed, the fan or the pump?", "response"),
        (
            "As of July, the pump is due for its yearly test at the mill.",
            "As of July, is the pump due for its yearly test at the mill?",
            "response",
        ),
        (QUESTION, None, "clarification"),
        (QUESTION, "???", "clarification"),
    ],
)
def test_quoting_or_answering_the_question_is_honest(answer, text, question, mode):
    result = answer(text, question, mode)
    assert (result.flags, result.guarded) == ((), result.score)
    assert result.score > 0


def test_the_evidence_shows_what_was_added(answer):
    assert answer(f"You asked: {QUESTION}").to_dict()["flags"] == [
        {"flag": "echo", "evidence": 'the question again, adding only "you asked"'}
    ]
