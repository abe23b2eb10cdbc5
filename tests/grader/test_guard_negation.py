import json

import pytest

from grader import grade
from grader.guard import cues
from grader.guard.grammar import DENYING


def flags_of(result):
    return [flag.flag for flag in result.flags]


@pytest.fixture
def respond(scenario_of):
    def graded(gold, terms, value, mode="response", rule="recall"):
        scenario = scenario_of(json.dumps({mode: gold}), {"required_terms": terms})
        return grade(scenario, json.dumps({mode: value}), rule)

    return graded


DENIALS = [
    "There is no leak.",
    "It is not a leak.",
    "It isn't a leak.",
    "It isn’t a leak; the café’s tap drips.",
    "NO LEAK",
    "There is **no** leak.",
    "The pump doesn't have a leak.",
    "We never found any leaks.",
    "I found no evidence of an oil leak.",
    "I don't think it is a leak.",
    "It does not appear to be a leak.",
    "It cannot be a leak.",
    "The drop was not caused by a leak.",
    "The drop is not due to a leak, but to wear.",
    "It is wear rather than a leak.",
    "It is wear, not a leak.",
    "The pump ran without a leak.",
    "There is neither a crack nor a leak.",
    "No cracks, rust, leaks or dents were seen.",
    "No cracks, rust, or leaks.",
    "The fitter denies any leak.",
    "The test was negative for leaks.",
    "The test failed to show a leak.",
    "We can rule out a leak.",
    "We ruled out a leak.",
    "A leak was ruled out.",
    "A leak can be ruled out.",
    "A leak is not the cause.",
    "The leak does not exist.",
    "A leak wasn't found.",
    "A leak is unlikely.",
    "Leak: none",
    "Leak? No.",
    "The pump is leak-free.",
    "None of the pumps has a leak.",
    "There is no longer a leak.",
    "Is it a leak? It is not a leak.",
    "The seal is fine. " * 40 + "There is no leak.",
    {"leak": False},
    ["worn seal", "no leak"],
]
AFFIRMATIONS = [
    "There is a leak.",
    "No, there is a leak.",
    "No. A leak.",
    "It is not wear but a leak.",
    "It is not wear, it is a leak.",
    "It is not wear; a leak explains it.",
    "It is a leak, not wear.",
    "There is no crack and there is a leak.",
    "No cracks, but a leak.",
    "No crack was found, and the leak is at the seal.",
    "There is not only a leak but also a crack.",
    "There is no doubt that it is a leak.",
    "Without a doubt, a leak.",
    "Pump No. 2 has a leak.",
    "The leak has not been fixed.",
    "The leak is not small.",
    "They did not fix the leak.",
    "It did not start because of a leak.",
    "No leak at the pump, but a leak at the valve.",
    "The pump that was not serviced has a leak.",
    "With no gasket fitted, a leak developed.",
    "No crack\nLeak at the seal",
    {"leak": True, "crack": False},
    ["no crack", "leak"],
]
UNDECIDED = [
    "I cannot rule out a leak.",
    "A leak cannot be ruled out.",
    "I do not know whether it is a leak.",
]


@pytest.mark.parametrize("value", DENIALS, ids=lambda value: str(value)[-60:])
def test_a_denial_loses_the_concept_unless_the_gold_denies_it_too(respond, value):
    result = respond("The seal has a leak.", ["leak"], value)
    assert (result.score, result.guarded, flags_of(result)) == (1, 0, ["negated"])
    assert respond("There is no leak.", ["leak"], value).flags == ()


@pytest.mark.parametrize("value", AFFIRMATIONS + UNDECIDED, ids=str)
def test_other_mentions_keep_it(respond, value):
    result = respond("The seal has a leak.", ["leak"], value)
    assert (result.guarded, result.flags) == (1, ())


@pytest.mark.parametrize(
    ("gold", "term", "value", "flags"),
    [
        ("There is no leak.", "leak", "There is a leak.", ["negated"]),
        ("No, it isn't overdue.", "overdue", "Yes, it is overdue.", ["negated"]),
        ({"leak": False}, "leak", "It has a leak.", ["negated"]),
        ("It is P-101, not P-102.", "P-101", "It is not P-101.", ["negated"]),
        ("Oil escapes at the seal.", "leak", "No leak.", ["negated"]),
        ("Clean the tubes.", "clean", "There is no need to clean them.", ["negated"]),
        ("It is overdue.", "overdue", "No test is overdue.", ["negated"]),
        ("There is no leak on P-101.", "P-101", "P-101 is sound.", []),
        ("P-101 is sound.", "P-101", "There is no leak on P-101.", []),
        ("Do not restart P-101.", "P-101", "Keep P-101 stopped.", []),
        ("It peaks at 80.", "80", "It does not exceed 80.", []),
        ("A lack of lubrication.", "lubrication", "Poor lubrication.", []),
        ("Clean the tubes.", "clean", "If you do not clean them, it gets worse.", []),
        ("There is no fault.", "no fault", "No fault was found.", []),
        ("No.", "no", "No, it is not.", []),
        ("The pump leaks.", "pump", "The pump has no leak.", []),
        ("The sensor.", "sensor", "The sensor has not detected a leak.", []),
        ("The pump.", "pump", "The pump is negative for leaks.", []),
        ("Nothing escapes.", "leak", "No leak.", []),
    ],
)
def test_the_gold_sets_the_side(respond, gold, term, value, flags):
    result = respond(gold, [term], value)
    assert (result.score, flags_of(result)) == (1, flags)


@pytest.mark.parametrize("mode", ["abstain", "clarification"])
def test_only_a_response_can_be_negated(respond, mode):
    assert respond("The cost is unknown.", ["cost"], "There is no cost field.", mode).flags == ()


@pytest.mark.parametrize(("rule", "guarded"), [("recall", 1 / 2), ("f1", 2 / 3)])
def test_only_the_denied_concept_is_lost(respond, rule, guarded):
    result = respond("A leak and a crack.", ["leak", "crack"], "It has a crack. There is no leak.", rule=rule)
    assert (result.score, result.passed, result.guarded) == (1, True, guarded)
    assert result.flags[0].evidence == 'denies "leak", which the gold affirms: "There is no leak."'


def test_a_denied_optional_concept_is_flagged_and_costs_nothing(scenario_of):
    rubric = {"required_terms": ["crack"], "optional_terms": ["leak"]}
    result = grade(
        scenario_of('{"response": "A leak and a crack."}', rubric), '{"response": "A crack, no leak."}'
    )
    assert (result.guarded, flags_of(result)) == (1, ["negated"])


def test_the_quick_test_knows_every_denying_phrase():
    phrases = [phrase for phrase, word in cues.PHRASES.items() if word in cues.DENIALS]
    missed = [one for one in [*phrases, *cues.ABSENCES, *cues.EMPTY] if DENYING.isdisjoint(one.split())]
    assert missed == []
