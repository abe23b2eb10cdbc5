import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import grade
from grader.guard import cues, denial
from grader.guard.grammar import DENYING_WORDS
from grader.text.words import Words


def flags_of(result):
    return [flag.flag for flag in result.flags]


@pytest.fixture
def respond(scenario_of):
    def graded(gold, terms, value, mode="response", rule="recall", question=None):
        scenario = scenario_of(json.dumps({mode: gold}), {"required_terms": terms}, question)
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
    "There is not enough oil, and no leak.",
    "There is enough oil and there is no leak.",
    "It is not a leak, oddly enough.",
    "There is no crack, and the pump runs without a leak.",
    "No cracks, runs without leaks.",
    "It did not trip and ran without a leak.",
    "It is not a leak without a doubt.",
    "Two cracks, one dent, zero leaks.",
    "No cracks, leaks or dents, and 3 loose bolts.",
    "We did not find two leaks.",
    "No one found a leak.",
    "No sign of a crack, a leak or a dent.",
    "I do not see cracks, and it runs without a leak.",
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


@pytest.mark.parametrize(
    "text",
    [
        # A shortfall.
        "There are not enough seals.",
        "There aren't nearly enough belts, seals or filters.",
        "We do not have enough seals.",
        "We never had sufficient seals.",
        "The crew went out without enough seals.",
        "The store does not hold seals enough for the job.",
        "It does not seal well enough.",
        "Seals were not found in sufficient numbers.",
        # A double negative.
        "Do not run the pump without a new seal.",
        "Never restart it without a seal.",
        "It can't be done without belts, seals or filters.",
        "Do not start, run or test it without a seal.",
        "No pump runs without a seal.",
        "It is not without a seal.",
        "It is unsafe to run without a seal.",
        "Without a new seal, the pump will not run.",
        "Do not seal it without a permit.",
        "Don't stop and restart the fan without a seal.",
        "Nobody should run it without a seal.",
        # A count.
        "zero filters one seal three belts",
        "No filters, 3x seals, 1x belt.",
        "Zero filters, a seal, three belts.",
        "No 5 mm bolts, one seal, three belts.",
        "Zero filters, one seal, three belts.",
        "Zero filters, one belt, three seals.",
        "No filters, 2 seals and 3 belts.",
        "No filters, a single seal, and a few belts.",
        "No filters, belts or gaskets, twenty-two seals.",
        "We have no filters, about 40 seals, and one belt.",
    ],
)
def test_what_only_looks_like_a_denial_is_none_in_an_answer_or_a_gold(respond, text):
    result = respond("Order a seal.", ["seal"], text)
    assert (result.guarded, result.flags) == (1, ())
    assert respond(text, ["seal"], "Order a seal.").flags == ()


@pytest.mark.parametrize(
    ("text", "term", "flags"),
    [("It is not 5, 6 or 7.", "6", ["negated"]), ("No filters, 3 belts, 2 seals.", "3 belts", [])],
)
def test_a_count_can_be_the_concept(respond, text, term, flags):
    assert flags_of(respond(term, [term], text)) == flags


@pytest.mark.parametrize(
    ("question", "text", "is_denial"),
    [
        ("Which part did the crew not find?", "The crew did not find the seal.", False),
        ("Which part did the crew not find?", "The seal was not found.", False),
        ("Which part did the crew not find?", "They found no seal.", False),
        ("Which part didn't the crew find?", "They could not find a seal.", False),
        ("Which part was never replaced?", "They never replaced any seals.", False),
        ("Which part is not in stock?", "There is no seal in stock.", False),
        ("Which part does the store not have?", "The store doesn't have a seal.", False),
        ("Which part does the store not have?", "The store has no seal.", False),
        ("Which part is missing?", "There is no seal.", False),
        ("What does the kit lack?", "The kit lacks a seal.", False),
        ("What was the pump running without?", "It was running without a seal.", False),
        ("Which cause was ruled out?", "The seal was ruled out.", False),
        ("Which cause did they rule out?", "They ruled out the seal.", False),
        ("Why is there no seal?", "There is no seal because it was never ordered.", False),
        ("The crew could not find one part. Which?", "They did not find the seal.", False),
        ("Name the part that is not needed.", "The seal is not needed.", False),
        ("Tell me the part that the crew did not find.", "The crew did not find the seal.", False),
        ("Can you say which part the crew\ndid not\nfind?", "The crew did not find the seal.", False),
        ("What did the scan fail to show?", "It failed to show a seal.", False),
        ("What does pump No. 2 have?", "There is no seal.", True),
        ("What is in the kit: a seal, or none?", "There is no seal.", True),
        ("Is there a seal? Answer yes or no, and say why.", "There is no seal.", True),
        ("Is there a seal, and if not, what is there?", "There is no seal.", True),
        ("Why is data missing for the pump?", "There is no seal.", True),
        ("Which part did the crew find?", "The crew did not find the seal.", True),
        ("Which part did the crew not find?", "It is not the seal.", True),
        ("Which part did the crew not find?", "The belt, not the seal.", True),
        ("Which part did the crew not find?", "It is not the seal that they did not find.", True),
        ("Which part is missing?", "It is not the seal.", True),
        ("Which part was not replaced in the seal overhaul?", "Not the seal.", True),
        ("Why does the pump not start?", "The seal is not the cause.", True),
        ("The pump does not start. Which part failed?", "It is not the seal.", True),
        ("Is there no seal?", "There is no seal.", True),
        ("The log says that there is no seal. Is that right?", "There is no seal.", True),
        ("What is in the kit? If there is no seal, say so.", "There is no seal.", True),
        ("What is in the kit? Do not include other text.", "It does not include a seal.", True),
    ],
)
def test_a_negation_that_the_question_holds_is_no_denial(respond, question, text, is_denial):
    result = respond("The seal.", ["seal"], text, question=question)
    assert (result.score, flags_of(result)) == (1, ["negated"] if is_denial else [])


def test_a_gold_may_restate_the_negation_of_its_question(respond):
    question = "Which part did the crew not find?"
    assert respond("The crew did not find the seal.", ["seal"], "The seal.", question=question).flags == ()


def test_an_early_mention_that_takes_no_side_hides_no_denial(respond):
    assert flags_of(respond("A leak.", ["leak"], "If it is a leak, stop. There is no leak.")) == ["negated"]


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


CUES = sorted(
    {*cues.PHRASES, *cues.DOUBTS, *cues.CONDITIONS, "isn't", "isn’t", "non-", "-free", "No. 2", "NO", "café"}
)
NEIGHBOURS = st.lists(
    st.sampled_from(CUES) | st.sampled_from([*["the", "is", "was", "found"], *",.:?"]), max_size=4
)


@given(NEIGHBOURS, NEIGHBOURS, st.sampled_from([" ", ""]))
def test_the_shortcuts_change_no_stance(before, after, gap):
    lead, trail = " ".join(before) + gap, gap + " ".join(after)
    text, start, end = f"{lead}leak{trail}", len(lead), len(lead) + len("leak")
    lead, trail = denial._sentence_around(text, start, end)
    side = denial._read(lead, "leak", trail, frozenset())
    assert denial.stance(text, start, end) == side
    if side == denial.DENIED and "leak" in Words(text).vocabulary:
        assert not DENYING_WORDS.isdisjoint(Words(text).vocabulary)


def test_every_phrase_that_denies_has_a_denying_word():
    phrases = [phrase for phrase, word in cues.PHRASES.items() if word in cues.DOUBTS]
    assert [
        one for one in [*phrases, *cues.DOUBTS - {"maybe"}] if DENYING_WORDS.isdisjoint(one.split())
    ] == []
