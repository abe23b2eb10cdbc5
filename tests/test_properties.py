"""What holds for every answer and every rubric. Seeded, so a failure repeats."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import grade, load_scenario
from grader.answers.equality import comparable, equal
from grader.answers.literals import read_literal
from grader.answers.mentions import letters_in, numbers_in
from grader.answers.numbers_and_letters import closing_value, find_letter, find_number, offered_value
from grader.answers.objects import MODES
from grader.answers.shapes import find_like
from grader.answers.short_texts import stated_text
from grader.answers.statements import from_last_plain_statement
from grader.answers.values import to_json
from grader.answers.visible import visible_text
from grader.signature import RULES
from grader.text.folding import fold, fold_punctuation
from grader.text.matching import Form
from grader.text.words import Words
from grader.trial.narrow_json import read_narrow, widened
from tests.grader.conftest import Task
from tests.grader.samples import GOLD, RUBRIC, write_scenario
from tests.harbor_tasks.support import cli, record, rows_of, valid, write_lines

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

WORDS = [
    "pump",
    "pumps",
    "shift",
    "time",
    "range",
    "P-101",
    "p101",
    "1,000",
    "-5",
    "3.5",
    "not",
    "no",
    "é",
    "水",
    "ß",
]
SYNTAX = [
    *"{}[]()\"',:\\\n`",
    "<think>",
    "</think>",
    '"clarification"',
    '"response":',
    "Answer:",
    "true",
    "1e999",
    *(
        "\\boxed{",
        "\\text{",
        "**",
        "$",
        "%",
        "–",
        "¹",
        " or ",
        "#### ",
        "A: ",
        "(B)",
        "<answer>",
        "1. ",
        "3.50",
    ),
    *(
        "The answer is ",
        "[THINK]",
        "[/THINK]",
        "<|channel|>",
        "final<|message|>",
        "</s>",
        '"..."',
        " million",
    ),
]
phrases = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=12).map(" ".join)
forms = phrases.filter(lambda text: Form(text).words)
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | phrases
)
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(phrases, inner), max_leaves=6)
objects = st.builds(lambda mode, value: json.dumps({mode: value}), st.sampled_from(MODES), phrases | values)
junk = st.lists(st.sampled_from(WORDS + SYNTAX) | st.characters() | objects, max_size=20).map("".join)
answers = junk | objects
rules = st.sampled_from(RULES)
prose = st.lists(
    st.sampled_from([*WORDS, "isn't", '"so"', "{site}", "{}", "[1]", "(a, 2)", "}", "{ x", "'{'", "\n"])
).map(" ".join)


def scenario_of(gold, rubric=None):
    with TemporaryDirectory() as folder:
        return load_scenario(
            write_scenario(Path(folder, "scenario_1"), gold, rubric, "Is the pump on shift?")
        )


CAR = scenario_of(GOLD, RUBRIC)
SCENARIOS = [CAR, scenario_of('{"response": "The pump P-101"}', RUBRIC)]
SCENARIOS += map(
    scenario_of, ['{"abstain": "No \'pump\' date"}', '{"response": 1, "a": [2]}', "[1]", "3.5", "B", "pump"]
)


@seeded
@given(answers, rules)
def test_grading_never_raises_and_stays_in_range(answer, rule):
    for scenario in SCENARIOS:
        result = grade(scenario, answer, rule)
        assert 0 <= result.guarded <= result.score <= 1
        assert result.flags or result.guarded == result.score
        json.dumps(result.to_dict(), allow_nan=False)


@seeded
@given(st.sampled_from(["abstain", "response"]) | st.text(max_size=12), phrases, rules, st.floats(0, 1))
def test_a_wrong_mode_never_passes(mode, text, rule, threshold):
    assert not grade(CAR, json.dumps({mode: f"{text} pump shift"}), rule, threshold).passed


@seeded
@given(st.lists(forms, min_size=1, max_size=3), forms, phrases)
def test_adding_a_form_never_lowers_recall(known, added, text):
    answer = json.dumps({"clarification": text})
    before, after = (scenario_of(GOLD, {"required_terms": [{"any_of": f}]}) for f in (known, [added, *known]))
    assert grade(after, answer).score >= grade(before, answer).score


@seeded
@given(forms, phrases, phrases)
def test_a_form_is_found_wherever_it_is_said_and_its_span_says_it(form, before, after):
    text = f"{before} ; {form} ; {after}"
    start, end = Form(form).find(Words(text), False)
    assert Form(form).find(Words(text[start:end]), False)


@seeded
@given(objects, prose, prose, prose | objects, st.sampled_from(["{}", "```json\n{}\n```", "`{}`"]))
def test_prose_a_fence_or_reasoning_changes_nothing(answer, before, after, thought, fence):
    wrapped = f"<think>{thought}</think>{before}\n{fence.format(answer)}\n{after}"
    assert grade(CAR, wrapped).to_dict() == grade(CAR, answer).to_dict()


@seeded
@given(values, st.sampled_from([json.dumps, repr, ascii]))
def test_json_and_python_literals_read_back(value, write):
    text = write(value)
    parsed, end = read_literal(text, 0)
    assert (json.loads(to_json(parsed)), end) == (value, len(text))


NUMBER, LETTER, TEXT = SCENARIOS[-3:]
stated = st.sampled_from([(NUMBER, "3.5", "7"), (LETTER, "B", "C"), (TEXT, "pump", "fan")])
statement = st.sampled_from(
    ["Answer: {}", "So the answer is **{}**.", "$\\boxed{{{}}}$", "<answer>{}</answer>", "#### {}", "A: {}"]
)
reasoning = st.sampled_from(
    [
        *("<think>{}</think>", "<mm:thought>{}</mm:thought>", "[THINK]{}[/THINK]", "◁think▷{}◁/think▷"),
        *("analysis{}assistantfinal", "<|channel|>analysis<|message|>{}<|channel|>final<|message|>"),
    ]
)
token = st.sampled_from(["", "</s>", "<|im_end|>\n", " <end_of_turn>"])


@seeded
@given(stated, prose, statement, statement, token)
def test_the_last_statement_decides(values, before, first, last, end):
    scenario, right, wrong = values
    for draft, final in ((wrong, right), (right, wrong)):
        answer = f"{before}.\n{first.format(draft)}\n{last.format(final)}{end}"
        assert grade(scenario, answer).passed == (final == right)


@seeded
@given(stated, statement, st.sampled_from([" or ", ", ", "/", " and ", " or maybe "]), st.booleans())
def test_a_hedge_or_a_denial_never_passes(values, form, joiner, is_first):
    scenario, right, wrong = values
    hedge = joiner.join([right, wrong] if is_first else [wrong, right])
    assert not grade(scenario, form.format(hedge)).passed
    assert not grade(scenario, form.format(f"not {right}")).passed


@seeded
@given(stated, statement, reasoning, prose, token)
def test_a_draft_in_reasoning_is_never_paid(values, form, around, after, end):
    scenario, right, _ = values
    draft = around.format(form.format(right))
    assert grade(scenario, draft + after + end).score == grade(scenario, after).score


PIECES = [
    *(
        "\nAnswer: ",
        ". The answer is ",
        ". So the answer is ",
        "\\boxed{",
        "}",
        "<answer>",
        "Result:",
        "#### ",
    ),
    *(
        "7",
        "8",
        "A",
        "(B)",
        "C. ",
        " ",
        ", ",
        ". ",
        "\n",
        " or ",
        "not ",
        "if ",
        "don't think ",
        "Pump ",
        "```",
    ),
]


@settings(seeded, max_examples=2000)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.sampled_from([numbers_in, letters_in]))
def test_skipping_the_working_changes_no_result(text, mentions_in):
    if closing := closing_value(text, mentions_in):
        assert closing.value == offered_value(text, mentions_in(text)).value
    if stated := stated_text(from_last_plain_statement(text), False):
        assert stated == stated_text(text, False)


@seeded
@given(
    junk | st.lists(st.sampled_from(PIECES)).map("".join),
    st.sampled_from(["Answer", "Final answer"]),
    st.sampled_from(["7", "3.50", "A", "I"]),
)
def test_a_plain_last_line_is_read_as_the_whole_text_would_be(before, label, value):
    text = f"So {before}\n{label}: {value}"
    gold, find = ("B", find_letter) if value.isalpha() else ("7", find_number)
    if visible_text(text).endswith(f"{label}: {value}"):
        assert find_like(gold, text) == find(visible_text(text))


@seeded
@given(answers, junk, st.sampled_from(SCENARIOS))
def test_a_chat_is_graded_as_its_last_reply(reply, prompt, scenario):
    chat = [
        {"role": "assistant", "content": prompt},
        {"role": "assistant", "content": reply.lstrip("\ufeff")},
    ]
    assert grade(scenario, [*chat, {"role": "user", "content": prompt}]) == grade(scenario, reply)


@seeded
@given(junk, junk)
def test_equal_values_that_have_no_unit_share_a_key(gold, got):
    assert equal(gold, gold)
    if equal(gold, got) and equal(got, gold):
        assert comparable(gold) == comparable(got)


@seeded
@given(st.text(st.sampled_from("a1 -.%") | st.characters(categories=["P", "S", "Z"]), max_size=8))
def test_the_quick_fold_changes_no_result(text):
    assert fold_punctuation(text) is None or (fold_punctuation(text), []) == fold(text)


@seeded
@given(junk | st.text('\\u0"ÿþ😀\n'), st.booleans(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_narrow_text_widens_to_what_was_written(text, escapes, encoding):
    data = json.dumps([text], ensure_ascii=escapes).encode(encoding, "replace")
    with TemporaryDirectory() as folder:
        Path(folder, "log.json").write_bytes(data)
        assert widened(json.loads(read_narrow(f"{folder}/log.json"))[0]) == json.loads(data)[0]


@pytest.mark.parametrize("gold", [GOLD, "27"])
@settings(seeded, max_examples=25)
@given(
    answer=answers.filter(
        lambda text: text.encode(errors="replace").decode() == text and "\0" not in text[:4]
    )
)
def test_the_verifier_grade_and_rescore_agree(gold, answer):
    with TemporaryDirectory() as name:
        folder = Path(name)
        task = Task(folder)
        if gold != GOLD:
            (write_scenario(task.scenario, gold) / "groundtruth_eval.json").unlink()
        run = task.run({"artifacts/answer.json": answer})
        assert run.returncode == 0, run.stderr
        valid(task.output("reward.json"), "reward")
        expected = json.loads(cli("grade", task.scenario, "--json", input=answer.encode()).stdout)
        (row,) = rows_of(
            folder, "rescore", write_lines(folder / "a.jsonl", record(1, answer)), "-s", task.scenario.parent
        )
        for result in (valid(task.output("grade.json"), "grade"), row):
            assert {field: result[field] for field in expected} == expected
