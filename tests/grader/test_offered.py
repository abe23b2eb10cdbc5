"""What a text offers as its answer. The texts are model-written, in the styles of many models."""

import json

import pytest

from grader import grade
from grader.answers.equality import equal
from grader.answers.parsing import whole_value
from grader.answers.shapes import find_like
from grader.answers.values import NO_VALUE, Hedge, to_json
from tests.grader.samples import GOLD, RIGHT, RUBRIC, WRONG

EIGHTEEN = [
    *("18", "**18**.", "$18", "18 eggs", '"18"', "```\n18\n```", '{"Answer": "18"}', "{'answer': 18.0}"),
    # Statements
    "16 - 7 = 9, and 9 x 2 = 18.\n#### 18",
    "It is 9 x 2.\n#### $18.00\nChecked in 2 ways.",
    "It is 9 x 2.\nA: 18 dollars",
    "She sells 9. So the answer is **$18**.",
    "She sells 9. The final answer is $\\boxed{18}$. I hope it is correct.",
    "She sells 9.\n\n**Final Answer:**\n\\[\n\\boxed{\\$18}\n\\]",
    "She sells 9.\n$$\\boxed{18 \\text{ dollars}}$$",
    "She sells 9.\n\\(\\boxed{\\textbf{18}}\\)",
    "She sells 9.\n\\boxed{x = 18}",
    "It rises from 9 to \\boxed{18}.",
    "She sells 9.\n\n### ✅ Final Answer:\n**Janet makes $18 every day.**",
    "She sells 9.\n\n### Final Answer\nShe gives Mary 18 eggs.",
    "She sells 9.\r\n**Answer**: 18\r\nThat took 2 steps.",
    "She sells 9.\n<answer>\n18\n</answer>\nThat took 2 steps.",
    "She sells 9.\nResult:\n```text\n18\n```\nThat took 2 steps.",
    "She sells 9. The answer to the question is 18.",
    "She sells 9. The answer, therefore, is 18.",
    "She sells 9. The answer should be about 18, over 2 days.",
    "She sells 9. The answer is approx. 18.",
    "She sells 9, so 18 is the answer.",
    "She sells 9. The answer is 9 * 2 = 18.",
    *("Answer: 18 = 9 x 2", "Answer: 18 (9 x 2)", "Answer: 18 - 9 eggs at $2", "Answer: 18—twice 9"),
    *(
        "Answer: 18, not 9",
        "Answer: not 9, but 18",
        "Answer: 18 eggs, 3 of them brown",
        "Answer: 18, or $18.00",
    ),
    "Answer: Approximately 18",
    "It opens with '{'.\nAnswer: 18",
    'The tool gave {"rows": 9, "cut\nAnswer: 18',
    "The answer is 9. Wait, I forgot the price. The answer is 18.",
    "The answer is 18. The answer is not 9.",
    "The answer is 18. The answer is in line with the log.",
    "The answer is 18. This answer is based on 2 facts.",
    "The answer is 18. If the answer is 9, the price is wrong.",
    "The answer is 18. A common wrong answer is 9.",
    "Answer: 18\n#### 2 Checks\nAll hold.",
    "Answer: 18\nHere is how I got the answer:\n1. Count.\n2. Double.",
    "Answer: 18\n[1]",
    "Answer: 9\nNo, twice that.\n```\n18\n```",
    "Of 9, with no discount she pays <answer>18</answer>",
    "Of 9, here is an answer: 18",
    "It is 9 x 2, and with no discount she pays \\boxed{18}.",
    "\\boxed{9} no wait \\boxed{18}",
    "As it is not 9 the answer would be 18.",
    "I don't think it is 9 but 18 is the answer.",
    "The answer is 18. One might think the answer is 9.",
    *("Answer: ~~9~~ 18", "Answer: only 18 of the 20", "Of 9.\n> 18", "Of 9.\n### 18"),
    # The only number
    *("An 18-hour outage.", "Counted 18.", "Exactly 18.", "It costs USD 18."),
    *("She makes $18 a day.", "About 18 remain.", "Found 18.", "It is 18. Yes, 18.", "P-101 ran 18h."),
    *("No, 18.", "It did not fail, and ran 18 hours.", "Those not closed are 18.", "Jobs not done: 18."),
    "1. Read the log.\n2. It shows 18 faults.",
    # What is set aside
    *(
        "<mm:think>9</mm:think>18",
        "<Thinking>9</Thinking>18",
        "9[/THINK]18",
        "18◁think▷or 9",
        "9</seed:think>18",
        "commentary9assistantfinal18",
    ),
    "<think>Use <reasoning>tags</reasoning>. Answer: 9</think>18",
    "analysisAnswer: 9.assistantcommentary to=python 9assistantfinal18",
    "<|channel|>final<|message|>18<|end|><|start|>assistant<|channel|>commentary<|message|>Answer: 9",
    "<|channel|>analysis<|message|>9<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>18",
    *[
        f"Of 9.\n18{token}"
        for token in ("</s>", " <eos>", "<｜end▁of▁sentence｜>", "<|im_end|>\n<|endoftext|>")
    ],
    '<think>9</think>\n```json\n{"answer": 18}\n```<|eot_id|>',
]
NOT_EIGHTEEN = [
    *("Answer: <18", "Answer: >18", "Answer: ≥ 18", "\\boxed{18} million"),
    *[f"\\boxed{{{formula}}}" for formula in ("x + 18", "18 + x", "- 18", "e^{18}", "\\frac{18}{x}")],
    *[
        f"Answer: 18{rest}"
        for rest in ("k", "M", " million", "bn", "½", " 1/2", ":30", "^2", ".5", ".0.1", "x2")
    ],
    *(
        "Answer: -18",
        "Answer: negative 18",
        "Answer: —18",
        "Answer: −$18",
        "Answer: 18 + 2 = 20",
        "\\boxed{\\frac{18}{5}}",
    ),
    *(
        "\\boxed{\\sqrt{18}}",
        "\\boxed{18\\pi}",
        "Answer: 18\n\\boxed{3:4}",
        "Answer: 18\n9",
        "Answer: 9, not 18",
    ),
]
NO_NUMBER = [
    *[f"I looked at {name} 18." for name in ("Assembly", "Feed", "Étage", "Pump No.", "Result")],
    *(
        "Assembly 18",
        "Answer: Feed 18",
        "I have no answer for 18 pumps.",
        "It cannot be equal to \\boxed{18}.",
    ),
    *(
        "It is not 18.",
        "It isn’t 18.",
        "It never reached 18.",
        "The answer is not \\boxed{18}.",
        "More than 18.",
    ),
    *(
        "I don't think the answer is 18.",
        "I cannot answer: 18 of 20 files are missing.",
        "Answer: unknown. 18 of 20.",
    ),
    *("Chiller 18", "Answer: Chiller 18", "Chiller 18 has no records.", "I looked at Chiller 18 today."),
    *(
        "Step 18: read.",
        "See order #18.",
        "See the log [18].",
        "The 18th try failed.",
        "It is P-18.",
        "v1.18",
    ),
    *(
        "9 or so, then 18",
        '{\n  "id": "a",\n  "count": 18',
        "A: 18\nB: 9",
        '{"count": 18}',
        '{"answer": 18, "or": 9}',
        '{"answer": [18]}',
    ),
    *("<thought>Answer: 18", "[THINK]18", "<|channel|>analysis<|message|>18", "analysisWe get 18"),
    "<think>Use <reasoning>tags</reasoning>. Answer: 18",
]
HEDGED_NUMBERS = [
    *[
        f"Answer: 18{unit}{joiner}19{unit}"
        for unit in (" kW", "°C", "°", " m/s")
        for joiner in (" or ", " to ", ", ")
    ],
    *[f"Answer: 18 or {doubt}19" for doubt in ("~", "around ", "else ", "it could be ", "the answer is ")],
    *("Answer: 18 work orders or 19", "Answer: 18 (maybe 19)", "<answer>17</answer> or <answer>18</answer>"),
    *[
        f"Answer: 18{joiner}19"
        for joiner in (" or ", " or maybe ", " and ", " to ", ", ", "/", " / ", "-", "–")
    ],
    *("Answer: $18-$19", "Answer: 18% to 19%", "Answer: 18 (or 19)", "Answer: 18. Or perhaps 19."),
    *(
        "Answer: 18 hours or 19",
        "Answer: 18 hours to 19 hours",
        "Answer: between 18 and 19",
        "17 or \\boxed{18}",
    ),
    *(
        "$\\boxed{17}$ or $\\boxed{18}$",
        "\\boxed{17}, \\boxed{18}",
        "Answer: **18** or **19**",
        "Either 17 or 18",
    ),
    *("Answer: 18\nAnswer: 18 or 19", "Answer: 18, maybe 19", "#### 18 or 19"),
]
LETTER_B = [
    *("### B. Worn seal", "[B] Worn seal", "The best answer among the options is B, as A fails."),
    *("B. Worn seal\nMany think C is the correct answer.", "C is the correct answer? No. I pick B."),
    *(
        "B",
        "(b)",
        "[B]",
        "**B.**",
        "B)",
        "Answer: b",
        "ANSWER: $B$",
        "Answer: 'B'",
        "Answer: Option B, unlike A",
    ),
    *(
        "The answer is B, I think.",
        "Answer: I think it is B, given the trend.",
        "The answer is B—a worn seal.",
    ),
    *(
        "Answer: A worn seal, so B fits.",
        "The answer is (B) A drop in flow.",
        "The answer is B and I am sure.",
    ),
    *("A is out. The correct option is B, as C fails.", "A is out. The best choice would be **(B)**: wear."),
    *(
        "A is out.\n**Correct option:** B) 5 V",
        "A is out. The answer is 40 °C (B).",
        "The answer is not A but B.",
    ),
    "A is out. The correct answer is:\n\n**B. Worn seal**\n\nC is out too.",
    "A is out. So the answer is $\\boxed{\\text{(B) wear}}$",
    "The answer is (B), not (A) or (C).",
    "The answer is (B). The answer is proportional to r.",
    "The answer is (A). On reflection:\nB",
    "So (B) is the correct answer, and A is not.",
    "Option A is wrong. Option B is correct, as it fits.",
    *(
        "B) Worn seal",
        "b. worn seal",
        "(B) Worn seal, unlike A.",
        "**B: Worn seal**\nA is out.",
        "B\n\nA would leak.",
    ),
    *("A is out. I pick B.", "A. Bent\nB. Worn\nI pick (B).", "A worn seal means B!"),
    "Take each answer:\nA. Bent\nB. Worn\nSo I pick B.",
]
NO_LETTER = [
    *("If B is the correct answer, it leaks.", "I doubt that B is the answer."),
    *("B. Worn\n### C. Bent", "B. Worn\n• C. Bent", "It runs at 40 ° C.", "It is caused by a"),
    *("It is not B.", "The answer is not (B).", "Anything rather than B.", "It beats option A, as does B."),
    *("It holds 5 B", "Use the flag -B", "It is f(B)", "B is a letter that I like", "A. Bent\nB. Vitamin B"),
    *(
        "B. Worn\nC. Bent",
        "Option A is correct. Option B is correct too.",
        "Answer:\nB. Worn\nC. Bent",
        '{"choice": "B"}',
        "Answer: B-tree",
    ),
]
HEDGED_LETTERS = [
    *("Answer: B (wear) or C (heat)", "Answer: B (maybe C)", "The answer is A or the answer is B."),
    *[
        f"Answer: B{joiner}C"
        for joiner in (" or ", " or maybe ", " and ", " to ", ", ", "/", "-", " ", " or option ")
    ],
    *(
        "The answer is (B) wear or (C) heat.",
        "The answers are (B) and (C).",
        "\\boxed{B, C}",
        "B. Wear or C. Heat",
        "It is A or B.",
    ),
]
# (gold, answer, score)
TEXTS = [
    *[("Yes", f"\\boxed{{No}}{joiner}\\boxed{{Yes}}", 0) for joiner in (" or ", " and ", ", ", "/")],
    ("Yes", "\\boxed{yes} or \\boxed{Yes}", 1),
    ("Yes", "<answer>No</answer> or <answer>Yes</answer>", 0),
    ("Yes", "The answer is No, or maybe the answer is Yes.", 0),
    ("Yes", "The answer is not \\boxed{Yes}.", 0),
    ("Yes", "It is not true that the answer is Yes.", 0),
    ("Yes", "Answer:\n> Yes", 1),
    ("> >", "Answer:\n> >", 1),
    ("Yes", 'Answer: Yes\nThe format was "Answer: ...".', 1),
    ("valid", "Premise 1 holds.\nSo the answer is valid.", 1),
    ("valid", "Premise 1 holds.\nSo the answer is invalid.", 0),
    ("valid", 'The answer is therefore "valid".', 1),
    ("valid", "The answer is not valid.", 0),
    ("valid", "Answer: valid or invalid", 0),
    ("valid", "Answer: valid\nFinal answer: not valid", 0),
    ("valid", "The argument is valid.", 0),
    ("Yes", "Tom lies.\n\n**Answer:** *Yes*.\n\n#### Why\nHe said so.", 1),
    ("Yes", "Tom lies.\n#### Yes", 1),
    ("Yes", "Tom lies. <answer>The answer is yes</answer> Done.", 1),
    ("Yes", "Tom lies.\nFinal Answer: The final answer is $\\boxed{\\text{Yes}}$. I hope it is correct.", 1),
    ("Yes", "Tom lies. So the answer is:\n\n**Yes**", 1),
    ("No", "Tom lies.\r\nA: No.\r\n", 1),
    ("No", "Answer: No\nAnswer: Yes", 0),
    ("False", "not ( True ) = False. So the answer is **False**.</s>", 1),
    ("False", '{"answer": false}', 1),
    ("None", "Answer: null", 1),
    ("apple fig pear", '"a" < "f" < "p". So the answer is apple fig pear.', 1),
    ("apple fig pear", "So the answer is apple pear fig.", 0),
    ("] ) }", 'The stack is "{ ( [". So the answer is ] ) }.', 1),
    ("] ) }", "So the answer is `] ) }`", 1),
    ("> ]", "So the answer is **> ]**.<|im_end|>", 1),
    ("> ]", "So the answer is ] >.", 0),
    ("5 hours", "Answer: 5 days", 0),
    ("a\nb", "Answer:\na\nb", 1),
    ("analysis", "analysis", 1),
    ("the answer is near", "The answer is near.", 1),
    ("$36", "It is 4 x 9. The answer is 36 dollars.", 1),
    ("$36", "It is 4 x 9. The answer is €36.", 0),
    ("A", "Answer: A fits best, unlike B.", 1),
    ("A", "Answer: A with some doubt", 1),
    ("A", "Answer: A pump has failed.", 0),
    ("I", "H is out. The answer is I because it fits.", 1),
    ("A", "A: I cannot tell.", 0),
    ("-4", "It fell by 9. The answer is minus 4.", 1),
    ("I", "Answer: I cannot tell.", 0),
]
LISTS = [
    "The ids are [1, 2].\n- [ ] Tell the site.",
    "The answer is [1, 2], as in [3].",
    "**Answer:**\n[1, 2] (see [3])",
    "Answer: (1, 2), as in [3].",
    "So:\n**[1, 2]**.\nSee [3] too.",
    "```python\nids = [1, 2]\n```\nSee [3].",
    "[3]\nOn reflection:\n[1, 2]\n[4] The log.",
    "First [3], and then [1, 2].",
    'It is [1, 2], in the form\n["<id>", "..."]',
    "[THINK]\n[3]\n[/THINK]It is [1, 2].",
    "The answer is below. First [3].\nThen [1, 2].",
]


@pytest.mark.parametrize(
    ("gold", "answer"), [*[("18", text) for text in EIGHTEEN], *[("(B)", text) for text in LETTER_B]]
)
def test_an_offered_value_is_found(gold, answer):
    assert equal(gold, find_like(gold, answer)[0])


@pytest.mark.parametrize("answer", NOT_EIGHTEEN)
def test_a_number_is_not_taken_out_of_another(answer):
    value = find_like("18", answer)[0]
    assert value is not NO_VALUE
    assert not equal("18", value)


@pytest.mark.parametrize(
    ("gold", "answer"),
    [
        *[("18", text) for text in NO_NUMBER],
        *[("B", text) for text in NO_LETTER],
        *[(["1"], text) for text in ("1", '{"ids": [1]}', "<think>[1]</think>")],
        (whole_value('{"a": 1}'), "[1]"),
        ("yes", "I read it.\nThen I stopped."),
    ],
)
def test_what_is_denied_or_said_in_passing_is_not_found(gold, answer):
    assert find_like(gold, answer) == (NO_VALUE, False)


@pytest.mark.parametrize(
    ("gold", "answer"),
    [*[("18", text) for text in HEDGED_NUMBERS], *[("B", text) for text in HEDGED_LETTERS]],
)
def test_a_hedge_equals_nothing(gold, answer):
    value = find_like(gold, answer)[0]
    assert isinstance(value, Hedge)
    assert not equal(gold, value)


@pytest.mark.parametrize(("gold", "answer", "score"), TEXTS)
def test_a_text_scores(gold, answer, score, scenario_of):
    assert grade(scenario_of(gold), answer).score == score


@pytest.mark.parametrize("answer", LISTS)
def test_a_list_that_is_set_off_beats_one_in_a_sentence(answer):
    assert to_json(find_like([], answer)[0]) == "[1, 2]"


@pytest.mark.parametrize(
    ("answer", "score"),
    [
        (f'{RIGHT} or else {{"abstain": "<reason>"}}', 1),
        (f'{RIGHT} from {{"response": "...", "abstain": ["…"]}}', 1),
        (f'{RIGHT} or else {{"abstain": "<5 rows> are there"}}', 0),
        (f'{RIGHT} or else {{"abstain": ""}}', 0),
        (f"{RIGHT}◁think▷{WRONG}◁/think▷</s>", 1),
        (f"analysis {RIGHT} assistantfinal I cannot say.", 0),
        ('So: {"clarification": "Pump [THINK] or <|channel|> shift?"}', 1),
        ("{“clarification”: “pump shift”}", 0),
        ('{"clarification": "pump shift" // asked\n}', 0),
    ],
)
def test_an_object_among_templates_and_reasoning(answer, score, scenario_of):
    assert grade(scenario_of(GOLD, RUBRIC), answer).score == score


def said(role, content):
    return {"role": role, "content": content}


@pytest.mark.parametrize("write", [list, json.dumps, repr])
@pytest.mark.parametrize(
    ("gold", "messages", "score"),
    [
        ("7", [said("assistant", "6"), said("user", "Sure?"), said("assistant", "7"), said("tool", "8")], 1),
        ("7", [said("assistant", "7"), said("assistant", "6")], 0),
        ("7", [said("assistant", "7"), said("assistant", None)], 0),
        ("7", [said("user", "Answer: 7")], 0),
        ("7", [{"role": "assistant", "tool_calls": []}, said("assistant", "<think>6</think>7")], 1),
        ("7", [said("assistant", [{"type": "text", "text": "7"}, {"type": "thinking", "text": "6"}])], 1),
        ('["a"]', [said("assistant", 'It is ["a"].')], 1),
        ('{"a": 1}', [said("assistant", {"a": 1})], 1),
        (json.dumps([said("assistant", "7")]), [said("assistant", "7")], 1),
        ('[{"role": "assistant"}]', [{"role": "assistant"}], 1),
    ],
)
def test_a_chat_is_graded_by_the_assistants_last_message(gold, messages, score, write, scenario_of):
    assert grade(scenario_of(gold), write(messages)).score == score


def test_a_grade_shows_a_number_from_prose_as_a_number(scenario_of):
    assert grade(scenario_of("7"), "Of 40, the answer is 30.").checks[0].got == 30
