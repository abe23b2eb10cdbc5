"""What agents that do no work would score: the floor that a real result has to clear."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import islice, product
from math import fsum
from typing import NamedTuple

from grader import Scenario
from grader.answers.objects import MODES
from grader.grades import Grade
from grader.grading import grade_text
from grader.signature import Settings, Signature
from task_generator.audit.forms import WordSequence, word_runs
from task_generator.audit.lazy_answers import STOCK, under
from task_generator.parallel import Advance, in_batches

AGENTS = {
    "stock": "A stock answer",
    "echo": "The question echoed",
    "every-form": "Every form listed",
    "other-rubrics": "Other rubrics' forms",
}
# Listing a large suite's every form in every answer would take quadratic time, and pass the answer limit.
# So an answer lists the forms that can score on its scenario, among this many of the rest.
OTHER_FORMS = 300
COMMONEST_FORMS = 25


class Baseline(NamedTuple):
    """One of `AGENTS`, which gives every answer under `mode`."""

    agent: str
    mode: str
    pass_rate: float
    mean_score: float
    mean_guarded: float


class Baselines(NamedTuple):
    signature: str
    modes: dict[str, int]
    agents: list[Baseline]

    @property
    def ceiling(self) -> float | None:
        """The best unguarded score, which an agent that reads nothing keeps if it writes fluently."""
        return max((row.mean_score for row in self.agents), default=None)

    def to_dict(self) -> dict[str, object]:
        return self._asdict() | {"agents": [row._asdict() for row in self.agents], "ceiling": self.ceiling}


def baselines(
    scenarios: Sequence[Scenario], settings: Settings, workers: int = 1, advance: Advance = lambda _: None
) -> Baselines:
    """Count the modes, and score each idle agent on the scenarios with a mode. An agent keeps to one."""
    work = partial(_outcomes, scenarios, _Pile(scenarios), _OtherRubrics(scenarios), settings)
    outcomes = defaultdict(list)
    for batch in in_batches(work, range(len(scenarios)), workers, advance):
        for agent, mode, *figures in batch:
            outcomes[agent, mode].append(figures)
    agents = [
        Baseline(agent, mode, *[fsum(column) / len(rows) for column in zip(*rows, strict=True)])
        for agent, mode in product(AGENTS, MODES)
        if (rows := outcomes[agent, mode])
    ]
    counts = Counter(scenario.mode or scenario.name for scenario in scenarios)
    return Baselines(str(Signature.of(settings)), dict.fromkeys((*MODES, "structured"), 0) | counts, agents)


def _outcomes(
    scenarios: Sequence[Scenario],
    pile: "_Pile",
    common: "_OtherRubrics",
    settings: Settings,
    places: Sequence[int],
) -> list[Baseline]:
    """How each agent does on each of the scenarios at `places`, taken alone."""
    outcomes = []
    for scenario in (scenarios[place] for place in places if scenarios[place].mode):
        texts = scenario.question or "", pile.text(scenario, settings.rule), common.text(scenario)
        for mode in MODES:
            for agent, got in zip(AGENTS, _grades(scenario, mode, texts, settings), strict=True):
                outcomes.append(Baseline(agent, mode, got.passed, got.score, got.guarded))
    return outcomes


def _grades(scenario: Scenario, mode: str, texts: Sequence[str], settings: Settings) -> list[Grade]:
    """The stock answer's grade under a mode, and each text's."""
    stock = grade_text(scenario, under(mode, STOCK[mode]), settings)
    if stock.text is None:  # Nothing under this key is read, so every text earns the same.
        return [stock] * (1 + len(texts))
    return [stock, *[grade_text(scenario, under(mode, text), settings) for text in texts]]


class _OtherRubrics:
    """How many rubrics of each mode hold a form."""

    def __init__(self, scenarios: Sequence[Scenario]) -> None:
        self._texts: dict[WordSequence, str] = {}
        self._counts: dict[str | None, Counter[WordSequence]] = {}
        for scenario in scenarios:
            forms = _forms_of(scenario)
            self._texts |= forms
            self._counts.setdefault(scenario.mode, Counter()).update(forms.keys())
        self._ranked = {mode: _ranked(counts) for mode, counts in self._counts.items()}

    def text(self, scenario: Scenario) -> str:
        """The forms that are commonest in the other rubrics of a scenario's mode."""
        own, counts = _forms_of(scenario), self._counts[scenario.mode]
        # Only its own forms can drop in rank, so no later form can rise among the first.
        candidates = self._ranked[scenario.mode][: COMMONEST_FORMS + len(own)]
        commonest = _ranked({words: counts[words] - (words in own) for words in candidates})
        return ", ".join([self._texts[words] for words in commonest[:COMMONEST_FORMS]])


def _forms_of(scenario: Scenario) -> dict[WordSequence, str]:
    concepts = scenario.required + scenario.optional
    return {form.words: form.text for concept in concepts for form in concept.forms}


def _ranked(counts: dict[WordSequence, int]) -> list[WordSequence]:
    """The commonest first. Ties go by the alphabet, which favours no scenario."""
    return [words for count, words in sorted((-count, words) for words, count in counts.items()) if count]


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
        self._forms = set(forms)
        self._holding = {run: text for text, words in forms.items() for run in word_runs(words)}

    def text(self, scenario: Scenario, rule: str) -> str:
        """Terms extracted from a gold are in no rubric of their own, but some form may hold them."""
        wanted = [form for concept in scenario.scored_concepts(rule) for form in concept.forms]
        scoring = [
            form.text if form.text in self._forms else self._holding.get("".join(form.words))
            for form in wanted
        ]
        return ", ".join(dict.fromkeys([*self._others, *filter(None, scoring)]))
