"""What agents that do no work would score: the floor that a real result has to clear."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from statistics import fmean
from typing import TypedDict

from grader import Scenario, grade
from grader.answers.objects import MODES
from grader.signature import Settings, Signature
from task_generator.audit.forms import word_runs
from task_generator.audit.lazy_answers import STOCK, under

# Listing a large suite's every form in every answer would take quadratic time, and pass the answer limit.
# So an answer lists the forms that can score on its scenario, among this many of the rest.
OTHER_FORMS = 300
_PROGRESS_STEP = 100


class Baseline(TypedDict):
    agent: str
    mode: str
    pass_rate: float
    mean_score: float
    mean_guarded: float


class Baselines(TypedDict):
    signature: str
    modes: dict[str, int]
    agents: list[Baseline]


def baselines(
    scenarios: Sequence[Scenario],
    rule: str,
    threshold: float,
    advance: Callable[[int], None] = lambda _: None,
) -> Baselines:
    """Count the modes, and score each idle agent on the CAR scenarios. An agent keeps to one mode."""
    counts = Counter(scenario.mode or scenario.name for scenario in scenarios)
    pile = _Pile(scenarios)
    results: dict[tuple[str, str], list[tuple[bool, float, float]]] = {}
    for done, scenario in enumerate(scenarios, 1):
        if scenario.mode:
            texts = {"stock": None, "echo": scenario.question or "", "every-form": pile.text(scenario, rule)}
            for agent, text in texts.items():
                for mode in MODES:
                    got = grade(scenario, under(mode, STOCK[mode] if text is None else text), rule, threshold)
                    results.setdefault((agent, mode), []).append((got.passed, got.score, got.guarded))
        if done % _PROGRESS_STEP == 0:
            advance(_PROGRESS_STEP)
    agents = []
    for (agent, mode), rows in results.items():
        passed, score, guarded = map(fmean, zip(*rows, strict=True))
        agents.append(
            Baseline(agent=agent, mode=mode, pass_rate=passed, mean_score=score, mean_guarded=guarded)
        )
    return Baselines(
        signature=str(Signature.of(Settings(rule, threshold))),
        modes=dict.fromkeys((*MODES, "structured"), 0) | counts,
        agents=agents,
    )


class _Pile:
    """Every form in a suite's rubrics."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        forms = {
            form.text: form.words
            for scenario in scenarios
            for concept in scenario.required + scenario.optional
            for form in concept.forms
        }
        self._others = list(islice(forms, OTHER_FORMS))
        self._forms = forms.keys()
        self._holding = {run: text for text, words in forms.items() for run in word_runs(words)}

    def text(self, scenario: Scenario, rule: str) -> str:
        """Terms extracted from a gold are in no rubric of their own, but some form may hold them."""
        wanted = [form for concept in scenario.scored_concepts(rule) for form in concept.forms]
        scoring = [
            form.text if form.text in self._forms else self._holding.get("".join(form.words))
            for form in wanted
        ]
        return ", ".join(dict.fromkeys([*self._others, *filter(None, scoring)]))
