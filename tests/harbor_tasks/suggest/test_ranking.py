import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader import grade, load_scenario
from grader.text.matching import Form
from grader.text.words import Words
from harbor_tasks.suggest.proposers.meaning import Meaning
from harbor_tasks.suggest.ranking.misses import MOST_FORMS_PER_CONCEPT
from harbor_tasks.suggest.ranking.suggestions import suggest
from tests.grader.samples import write_scenario


def counts(suggestions):
    return [(one.form, one.answers) for one in suggestions]


def test_forms_rank_by_the_answers_that_they_change(suggestions_for):
    answers = [
        "Realigning it.",
        "Realigned.",
        "Realigned.",
        "Get it realigned, by realigning.",
        "Realigned it.",
    ]
    found = suggestions_for(["realign"], *answers)
    assert counts(found) == [("realigned", 4), ("realigning", 2)]
    assert found[1].changes == ((0, (0, 10)), (3, (21, 31)))


def test_only_right_mode_answers_that_missed_count(suggestions_for):
    answers = ["Realigned.", {"abstain": "Realigned."}, "Realign it; once realigned, run it.", {}]
    assert counts(suggestions_for(["realign"], *answers)) == [("realigned", 1)]


def test_a_form_that_another_would_match_is_left_out(suggestions_for):
    assert counts(suggestions_for(["time frame"], "Timeframes?", "A timeframe?")) == [("timeframe", 2)]


@pytest.mark.parametrize(("rule", "expected"), [("recall", []), ("f1", [("pumps", 1)]), ("extracted", [])])
def test_a_regular_plural_is_proposed_only_where_it_is_needed(suggestions_for, rule, expected):
    assert counts(suggestions_for(["pump"], "Both pumps.", rule=rule)) == expected


def test_concepts_with_one_name_are_told_apart(suggestions_for):
    concepts = [{"concept": "fault", "any_of": ["wear"]}, {"concept": "fault", "any_of": ["leak"]}]
    found = suggestions_for(concepts, "It shows wear and is leaking.")
    assert [(one.concept, one.position, one.form) for one in found] == [("fault", 1, "leaking")]


def test_a_concept_gets_only_its_commonest_wordings(suggestions_for):
    rare = [f"Which {first}{second}ing pump?" for first in "bcdfg" for second in "aeiouylr"]
    found = suggestions_for(["which pump"], *rare, "Which feed pump?", "So, which feed pump?")
    assert (len(found), counts(found)[0]) == (MOST_FORMS_PER_CONCEPT, ("which feed pump", 2))


def test_a_gamed_answer_supplies_no_wording(suggestions_for):
    pile = " ".join(["valve", "gasket", "realigned", "motor", "sensor", "boiler"] * 200)
    assert suggestions_for(["realign"], pile) == []


@pytest.mark.parametrize(
    ("others", "is_proposed"),
    [
        ([("response", "By using it.")] * 3, False),
        ([("abstain", "By using it.")] * 3, False),
        ([("response", "By using it.")] * 2, True),
        ([("response", "By using it.")] * 3 + [("response", "By hand.")] * 58, True),
        ([("response", "By using it.")] * 3 + [("abstain", "By hand.")] * 58, False),
    ],
    ids=["common", "in another mode", "in two scenarios", "rare", "common in its mode"],
)
def test_a_form_that_is_common_elsewhere_is_left_out(tmp_path, others, is_proposed):
    graded = []
    for number, (mode, text) in enumerate([("response", "Try using a wrench."), *others]):
        rubric = {"required_terms": ["by" if number else "used"]}
        scenario = load_scenario(
            write_scenario(tmp_path / f"scenario_{number}", json.dumps({mode: "x"}), rubric)
        )
        graded.append((scenario, grade(scenario, {mode: text})))
    assert counts(suggest(graded)) == [("using", 1)] * is_proposed


WORDS = "pump pumps P VFD seal leak the A a or and of not isn't twenty four minus point 4 1,000 5kW May 4th"
PIECES = st.sampled_from([*WORDS.split(), *"éß泵½Ⅳ²\ud800\x1b-,.()*\n"])
TEXTS = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", ""])), min_size=1, max_size=7).map(
    lambda pairs: "".join(piece + space for piece, space in pairs)
)


ALL_ALIKE = Meaning(lambda _form, phrases: [1.0] * len(phrases), 0.5)


@pytest.mark.parametrize("meaning", [None, ALL_ALIKE], ids=["by rule", "by meaning"])
@settings(
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(form=TEXTS.filter(lambda text: Form(text).words), lead=TEXTS, rest=TEXTS)
def test_any_suggestion_is_printable_and_matches_its_answer(suggestions_for, meaning, form, lead, rest):
    answer = f"{lead} {' '.join(reversed(form.split()))} {rest}"
    for one in suggestions_for([form], answer, meaning=meaning):
        assert one.form.isprintable()
        assert Form(one.form).find(Words(answer), plurals=True) == list(one.changes[0].span)
