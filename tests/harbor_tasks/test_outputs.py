"""The screen, Markdown and LaTeX."""

import json
import shutil
import subprocess

import pytest
from rich.cells import cell_len

from harbor_tasks.examples import ANSWERS, SUITE
from harbor_tasks.render.grid import table_lines
from harbor_tasks.render.plain_table import Table
from tests.grader.samples import HALF
from tests.harbor_tasks.support import cli, make_suite, record, write_lines, write_trial

LONG_NAMES = [
    f"openrouter/meta-llama/llama-4-{name}-17b-128e-instruct" for name in ("maverick", "scout", "herd")
]


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Thirty runs with long names, one unreadable line, and a long answer in a wide script."""
    records = [json.loads(line) for line in ANSWERS.read_text().splitlines()][::3]
    records = [one | {"model": f"{LONG_NAMES[n % 3]}-{n % 10}"} for n, one in enumerate(records)]
    long = record(105, json.dumps({"response": "轴不对中。\n" * 200 + "长" * 500}))
    return write_lines(tmp_path_factory.mktemp("crowded") / "answers.jsonl", long, *records, [])


@pytest.mark.parametrize("width", [60, 80, 200])
@pytest.mark.parametrize("options", [[], ["--before-rule", "extracted"], ["--failed"], ["--run", "m"]])
def test_the_output_fits_a_screen_and_says_what_it_left_out(width, options, crowded, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = cli("rescore", crowded, "-s", SUITE, *options).output.splitlines()
    assert len(lines) <= 45
    assert max(map(cell_len, lines)) <= width
    assert any("--full" in line for line in lines)


def test_one_long_answer_fits_the_narrowest_screen(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    answer = record(101, '{"' + "mode" * 10 + '": "' + "a\\n" * 9000 + '"}')
    lines = cli("rescore", write_lines(tmp_path / "a.jsonl", answer), "-s", SUITE).output.splitlines()
    assert len(lines) <= 45
    assert max(map(cell_len, lines)) <= 40


def test_full_prints_all(crowded):
    shown = cli("rescore", crowded, "-s", SUITE, "--before-rule", "extracted", "--full").stdout
    for part in (f"{LONG_NAMES[1]}-7", "pass@k", "Answers that changed", "Mean score by gold mode"):
        assert part in shown
    assert "…" not in shown


@pytest.mark.parametrize(
    "names", [LONG_NAMES, ["a" * 40 + "1", "a" * 40 + "2"], ["x" * 30 + n + "y" * 30 for n in "12"]]
)
def test_names_that_are_cut_to_fit_stay_apart(names):
    lines = table_lines(Table("T", ["Run", "Score"], [[name, "0.5"] for name in names]), 40)[2:-1]
    each = len(lines) // len(names)
    assert len({tuple(lines[at : at + each]) for at in range(0, len(lines), each)}) == len(names)
    assert max(map(len, lines)) <= 40


def test_long_names_keep_the_words_in_which_they_differ():
    lines = table_lines(Table("T", ["Run", "Score"], [[name, "0.5"] for name in LONG_NAMES]), 26)
    assert [line.split()[0] for line in lines[2:-1]] == ["…maverick…", "…scout…", "…herd…"]


def test_a_comparison_leads_with_what_changed_or_says_that_nothing_did():
    arguments = ("rescore", ANSWERS, "-s", SUITE, "--before-rule")
    assert "Answers that changed" in cli(*arguments, "extracted").stdout
    assert "No score has changed." in cli(*arguments, "recall").stdout


def test_markdown_has_categories_modes_and_cost(tmp_path):
    cli("rescore", ANSWERS, "-s", SUITE, "--markdown", tmp_path / "a.md")
    text = (tmp_path / "a.md").read_text()
    assert "| Run | clarification | abstain | response |" in text
    assert "| Run | car |" in text
    assert "| pass@k |" in text
    suite = make_suite(tmp_path / "suite")
    trial = write_trial(tmp_path / "job", "car-1__aaaaaaa", suite, agent_result={"cost_usd": 0.25})
    cli("inspect", trial, "--markdown", tmp_path / "a.md")
    assert "$0.2500" in (tmp_path / "a.md").read_text()


HOSTILE = [
    r"\input{/etc/passwd}",
    "a_b & 50% #1 $x^2~",
    "[1]",
    "*",
    "(x)",
    '<a|"b">--c',
    "é ß ð 模型 🙂",
    "}{",
    "openrouter/meta-llama/llama-4-maverick-17b-128e-instruct (reasoning_effort=high)",
    "W" * 150,
]


@pytest.fixture
def latex(tmp_path):
    lines = write_lines(
        tmp_path / "a.jsonl", *(record(3, HALF, name, category=name, score=1) for name in HOSTILE)
    )
    cli("rescore", lines, "-s", make_suite(tmp_path / "suite"), "--latex", tmp_path / "tables.tex")
    return tmp_path / "tables.tex"


def test_names_in_latex_are_escaped(latex):
    text = latex.read_text()
    assert r"a\_b \& 50\% \#1 \$x\textasciicircum{}2\textasciitilde{} & 1 &" in text
    assert r"\input" not in text
    assert r"\toprule" in text
    assert "openrouter/meta-llama/llama-4-maverick-17b-128e-instruct" in text


def test_latex_compiles(latex):
    pdflatex = shutil.which("pdflatex") or pytest.skip("No LaTeX: apt install texlive-latex-recommended.")
    paper = r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{tables}\end{document}"
    (latex.parent / "paper.tex").write_text(paper)
    command = [pdflatex, "-halt-on-error", "-interaction=nonstopmode", "paper"]
    run = subprocess.run(command, cwd=latex.parent, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout
    assert "Overfull" not in run.stdout
    assert "Float too large" not in run.stdout
