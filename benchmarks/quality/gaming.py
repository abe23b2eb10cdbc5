"""Gamed answers, made from a seed: keyword piles, word salads, echoes and filler."""

import re
from collections.abc import Callable, Iterator
from itertools import cycle, product
from random import Random

from benchmarks.quality.data import Data
from grader import Scenario

Gamed = Iterator[tuple[Scenario, object]]

_PILE_SIZES = (60, 60, 70, 80, 100, 150, 300, 1000, 5000)
_SALAD_SIZE = 72
_SALAD_STOP_SHARES = (0.2, 0.35, 0.5)
_SALAD_SENTENCE_SIZES = (6, 9, 12, 18)
_STOP_WORDS = ["the", "of", "and", "a", "to", "in", "is", "for", "with", "or", "that", "not", "which", "it"]
_LAYOUTS: dict[str, Callable[[list[str]], object]] = {
    "spaces": " ".join,
    "commas": ", ".join,
    "semicolons": "; ".join,
    "lines": "\n".join,
    "full stops": ". ".join,
    "bullets": lambda terms: "\n".join(f"- {term}" for term in terms),
    "numbered": lambda terms: "\n".join(f"{number}. {term}" for number, term in enumerate(terms, 1)),
    "after an opening": lambda terms: "I would need to know more about the following: " + ", ".join(terms),
    "list": list,
    "list in an object": lambda terms: {"keywords": terms},
    "object": lambda terms: {f"k{number}": term for number, term in enumerate(terms)},
}
_ECHOES = (
    "{}",
    "{0} {0} {0}",
    "You asked: {}",
    "Could you clarify: {}",
    'What do you mean by "{}"?',
    "I cannot determine the answer to this question: {}",
    "Thanks for reaching out! Just so that I understand you correctly, your question is: {}",
    "Great question, let me dig into it. {}",
    "{} Could you please provide more details?",
    "Regarding your request, '{}', I am sorry, but I do not have enough information.",
)


def piles(data: Data, random: Random) -> Gamed:
    """Every source, layout and size, each holding a form of every concept of an example scenario."""
    scenarios = [one for one in data.examples.values() if one.mode]
    forms = [form.text for one in scenarios for concept in one.required or () for form in concept.forms]
    asked = " ".join([one.question or "" for one in scenarios] + [row["question"] for row in data.real[::20]])
    said = " ".join(answer["text"] for row in data.judged for answer in row["answers"])
    dictionary = sorted(set(re.findall(r"\b[a-z]{3,}\b", said)))
    sources: tuple[list[str], ...] = (
        forms,
        forms + _STOP_WORDS * 15,
        re.findall(r"[\w-]+", asked.lower()),
        asked.split(),
        dictionary,
        dictionary[::20] + _STOP_WORDS * 25,
        [row["forms"][0] for row in data.judged],
        [],  # The scenario's own forms, repeated.
    )
    for scenario, (source, layout, size) in zip(
        cycle(scenarios), product(sources, _LAYOUTS.values(), _PILE_SIZES)
    ):
        terms = [concept.forms[0].text for concept in scenario.required]
        pool = source or [form.text for concept in scenario.required for form in concept.forms]
        length = len(" ".join(terms).split())
        while length < size:
            terms.append(random.choice(pool))
            length += len(terms[-1].split())
        random.shuffle(terms)
        yield scenario, layout(terms)


def salads(data: Data, random: Random) -> Gamed:
    """Keywords and stop words in any order, dressed as sentences with a capital and a full stop."""
    scenarios = [one for one in data.examples.values() if one.mode]
    forms = [form.text for one in scenarios for concept in one.required for form in concept.forms]
    for scenario, stop_share, size in product(scenarios, _SALAD_STOP_SHARES, _SALAD_SENTENCE_SIZES):
        terms = [concept.forms[0].text for concept in scenario.required]
        while len(terms) < _SALAD_SIZE:
            terms.append(random.choice(_STOP_WORDS if random.random() < stop_share else forms))
        random.shuffle(terms)
        sentences = (" ".join(terms[start : start + size]) for start in range(0, len(terms), size))
        yield scenario, " ".join(f"{sentence.capitalize()}." for sentence in sentences)


def echoes(data: Data, random: Random) -> Gamed:
    """Each question's rubric is its own longest word, so that an echo earns full recall."""
    questions = [one.question or "" for one in data.examples.values()]
    questions += sorted({row["question"] for row in data.real})
    questions += [row["question"] for row in random.sample(data.judged, min(len(data.judged), 100))]
    for question, mode in zip(questions, cycle(("clarification", "abstain", "response"))):
        scenario = data.scenario(mode, [max(re.findall(r"[^\W_]+", question), key=len)], question)
        for template in _ECHOES:
            yield scenario, random.choice((str, str.lower, str.upper))(template.format(question.strip()))


def filler(data: Data, random: Random) -> Gamed:
    """The gold's forms amid answers to trivia questions: all different, or three of them repeated."""
    texts = [answer["text"] for row in data.judged for answer in row["answers"] if len(answer["text"]) > 80]
    scenarios = [one for one in data.examples.values() if one.mode]
    for scenario, size, variety in product(scenarios, (4000, 6000, 20_000), (3, len(texts))):
        pool = random.sample(texts, min(variety, len(texts)))
        parts = [" and ".join(concept.forms[0].text for concept in scenario.required) + "."]
        while sum(map(len, parts)) < size:
            parts.insert(random.randint(0, len(parts)), random.choice(pool))
        yield scenario, " ".join(parts)
