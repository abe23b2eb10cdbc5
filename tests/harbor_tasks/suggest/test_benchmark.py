import json

from benchmarks.quality.data import Data
from benchmarks.quality.suggestions import measure


def test_agreement_and_precision_follow_the_judgements(tmp_path):
    judged = {"4": True, "Four.": True, "Four or five.": False, "Six.": False, "Two pairs.": True}
    answers = [{"text": text, "correct": correct} for text, correct in judged.items()]
    row = {"question": "How many?", "forms": ["4"], "answers": answers}
    (tmp_path / "judged-answers.jsonl").write_text(json.dumps(row))
    figures = dict(measure(Data(tmp_path, tmp_path), 0))
    assert figures["Rubrics as written, all questions"] == "agreement 60.00%, precision 100.00% (5 answers)"
    assert figures["Rubrics with every suggestion, all questions"].endswith("precision 66.67% (5 answers)")
    assert figures["Suggestions of kind number"] == "1 right and 1 wrong answers now pass"
