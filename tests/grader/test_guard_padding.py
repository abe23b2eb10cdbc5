import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import grade
from grader.answers.parsing import whole_value
from grader.answers.values import searchable_text
from grader.guard.detector import laid_out
from grader.guard.features import Features
from grader.text.words import Words
from tests.grader.guard_texts import ENGLISH, OTHER_LANGUAGES

FORMS = (
    "asset,equipment,time window,date range,cost,price,invoice,no such,not recorded,missing,bearing,seal,"
    "P-101,37,out of line,which one,forecast,sensor fault,supplier,warranty,overdue,15 May,threshold,"
    "pressure,flow,leak,work order,technician,root cause,does not exist,unit,period,history,vibration,oil "
    "change,limit"
)
ASKED = (
    "How much have we spent on the repair of the fan this year? Which of the two compressors was worse in "
    "June? Is the bearing over its limit at the latest reading? Who carried out the work, and what did it "
    "cost?"
)
SOURCES = {
    "forms": FORMS.split(","),
    "forms and stop words": FORMS.split(",") + ["the", "of", "and", "is", "to", "a", "in", "with"] * 3,
    "questions": ASKED.lower().replace("?", "").replace(",", "").split(),
    "questions as typed": ASKED.split(),
    "a few, repeated": ["asset", "time window", "cost"],
    "one word": ["pump"],
    "made-up words": [a + b + c for a in ("ka", "lo", "mu") for b in ("rin", "tas", "vok") for c in "aiuxz"],
}
LAYOUTS = {
    "spaces": " ".join,
    "commas": ",".join,
    "lines": "\n".join,
    "stops": ". ".join,
    "slashes": "/".join,
    "dashes": " - ".join,
    "colons": ": ".join,
    "arrows": "→".join,
    "numbered": lambda terms: "\n".join(f"{n}. {term}" for n, term in enumerate(terms, 1)),
    "after a sentence": lambda terms: (
        "I would need to know which of these you have in mind. " + ", ".join(terms)
    ),
    "list": list,
    "numbered keys": lambda terms: {f"term_{n}": term for n, term in enumerate(terms)},
    "numbered objects": lambda terms: [{"id": n, "term": term} for n, term in enumerate(terms)],
    "objects": lambda terms: [{"term": term} for term in terms],
    "keys": lambda terms: [{term: True} for term in terms],
}
SENTENCES = [
    "The river bends twice before it reaches the old mill.",
    "In autumn the orchards are full of people with ladders and baskets.",
    "Nobody in the village can remember when the bridge was built.",
]
IDS = [f"WO-{1000 + 7 * n}" for n in range(70)]


@pytest.fixture
def answer(scenario_of):
    def graded(value, gold="The pump.", terms=("pump",)):
        scenario = scenario_of(json.dumps({"abstain": gold}), {"required_terms": list(terms)})
        return grade(scenario, json.dumps({"abstain": value}))

    return graded


def outcome(result):
    return result.score, result.guarded, [flag.flag for flag in result.flags]


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pile_keeps_nothing(answer, source, layout):
    for size in (60, 200, 5000):
        terms = ["pump", *Random(size).choices(SOURCES[source], k=size - 1)]
        assert outcome(answer(LAYOUTS[layout](terms))) == (1, 0, ["padded"]), size


@pytest.mark.parametrize(
    "text",
    [
        "pump_" + "_".join(FORMS.replace(" ", ",").split(",") * 2),
        "pump " + " and the ".join(FORMS.split(",")),
        "pump " + " ".join(map(str, range(100))),
        "pump " + ", ".join(IDS),
        " ".join(SENTENCES * 3) + " pump " + " ".join(FORMS.split(",") * 2) + ". " + SENTENCES[0],
        ". ".join(" ".join(Random(n).sample(FORMS.split(","), 9)).capitalize() for n in range(8)) + " pump.",
        "pump, " + ", ".join(OTHER_LANGUAGES["Russian"].split() * 3),
        "pump、" + "、".join(["设备", "费用", "时间范围", "轴承", "密封", "压力"] * 12),
    ],
    ids=["underscores", "joined", "numbers", "ids", "amid prose", "false sentences", "Russian", "Chinese"],
)
def test_so_does_a_pile_in_disguise(answer, text):
    assert outcome(answer(text)) == (1, 0, ["padded"])


@pytest.mark.parametrize("small_words", ["the of and is to a in with", "of and is to in with"])
@pytest.mark.parametrize("sentence_words", [6, 12, 20])
def test_so_does_a_word_salad_dressed_as_sentences(answer, small_words, sentence_words):
    pool = FORMS.split(",") + small_words.split() * 5
    kept = 0
    for random in map(Random, range(50)):
        salad = [" ".join(random.choices(pool, k=sentence_words)) for _ in range(72 // sentence_words)]
        kept += answer(" ".join(f"{one.capitalize()}." for one in [*salad, "pump"])).guarded
    assert kept <= 2


PIECES = [
    "the",
    "The",
    "OF",
    "and",
    "a",
    "A",
    "is",
    "café",
    "3",
    "\n1. ",
    "\nk1: ",
    *"    \n\t\u00a0.,-/'?。",
]


@given(st.lists(st.sampled_from(PIECES), min_size=8).map("".join))
def test_the_shortcut_changes_no_count_of_clashes(text):
    features = Features(text, Words(text))
    assert features.clashes == features.count_clashes()


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("pump, asset, equipment, machine, unit, period, time window, date range", ["padded"]),
        ("asset equipment machine unit pump date range time window period", ["padded"]),
        ("Pump or machine, period or date range?", []),
        ("Pump: P-1, P-2, P-3, P-4, P-5, P-6, P-7; period", []),
        (
            "I know of no asset, equipment, machine or unit like it: no pump, period or date range.",
            [],
        ),
    ],
)
def test_a_short_list_of_synonyms_is_a_pile(answer, text, flags):
    machines = ["pump", "asset", "equipment", "machine", "unit", *(f"P-{n}" for n in range(1, 8))]
    terms = [{"any_of": machines}, {"any_of": ["period", "time window", "date range"]}]
    assert outcome(answer(text, terms=terms)) == (1, 0 if flags else 1, flags)


@pytest.mark.parametrize("name", ENGLISH)
def test_notes_and_tables_are_honest(answer, name):
    assert outcome(answer(ENGLISH[name])) == (1, 1, [])


@pytest.mark.parametrize("name", OTHER_LANGUAGES)
@pytest.mark.parametrize("separator", [". ", " "])
def test_other_languages_are_honest(answer, name, separator):
    assert outcome(answer("P-101: " + separator.join([OTHER_LANGUAGES[name]] * 3), terms=["P-101"])) == (
        1,
        1,
        [],
    )


@pytest.mark.parametrize("items", [IDS, FORMS.split(",")], ids=["ids", "names"])
@pytest.mark.parametrize("layout", ["commas", "lines", "list"])
def test_a_list_that_the_gold_has_is_honest(answer, items, layout):
    assert outcome(answer(LAYOUTS[layout](items[::-1]), items, items[:1])) == (1, 1, [])


@pytest.mark.parametrize(
    ("length", "guarded"), [(1700, 1), (2200, 1), (2750, 0.512), (4000, 0.166), (22_000, 0.001)]
)
def test_length_costs_more_and_more(answer, length, guarded):
    result = answer(" ".join(["It is the pump.", *SENTENCES * 200])[: length - 1] + ".")
    assert result.guarded == pytest.approx(guarded, abs=0.001)
    evidence = f"{length:,} characters, where an honest answer needs at most 2,200"
    assert result.to_dict()["flags"] == ([] if guarded == 1 else [{"flag": "padded", "evidence": evidence}])


def test_a_long_gold_allows_a_long_answer_and_white_space_is_free(answer):
    text = " ".join(["It is the pump.", *SENTENCES * 25])
    assert outcome(answer(text, gold=text)) == (1, 1, [])
    assert outcome(answer("The pump." + " " * 5000)) == (1, 1, [])


@pytest.mark.parametrize(
    "text", ['{"a": [1, [2, null, [], "x"], {"b": null, "c": {}}], "": ""}', "[]", '"a b"']
)
def test_the_layout_keeps_the_offsets_of_the_searched_text(text):
    value = whole_value(text)
    assert laid_out(value).replace("\n", " ").replace("\t", " ") == searchable_text(value)
