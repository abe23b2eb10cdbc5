"""What counts as a copy of a scenario's gold or rubric.

A text that is unmistakable is a copy wherever it stands. Any other is a copy only as the whole of a file or
as its one stated answer, since a short gold such as a tag or a date is bound to be a cell of the data.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from grader import Scenario
from grader.answers.parsing import whole_value, without_fence
from grader.answers.values import NO_VALUE, Object, children, is_too_deep, to_json
from grader.loading.folder import GOLD_FILE, RUBRIC_FILE
from task_generator.audit.file_search import Searched, folded, squeeze
from task_generator.audit.forms import WordSequence

SHORTEST_UNMISTAKABLE = 30
# A number, a word, or a sign that changes what they mean.
_WORD = re.compile(r"[^\W_]+(?:\.\d+)?|(?<![\w.])-\d+(?:\.\d+)?|[+<%]")
_CLOSING_ZEROS = re.compile(r"\.(?<=\d\.)0+(?!\d)|(\.(?<=\d\.)\d*[1-9])0+(?!\d)")
_THOUSANDS_COMMA = re.compile(r",(?<=\d,)(?=\d{3}(?!\d))")
_SCORED_FIELD = re.compile(r"\w+_terms|any_of|keys")
# Words that only introduce a copy, as in `The answer is 27` or `print(27)`.
_LABELS = frozenset(
    ("the", "final", "correct", "expected", "answer", "solution", "gold", "ground", "truth", "is", "print")
)
_ANSWER_LABEL = re.compile(r"""answer(?: is\b|["'*]* ?[:=])""")
_ITEM_NUMBER = re.compile(r"^\d+[.)] ", re.MULTILINE)
# How much longer than the original a copy may be, once squeezed.
_GROWTH, _ROOM_FOR_LABELS = 3, 100
_ENCODERS = [
    json.JSONEncoder(ensure_ascii=False, sort_keys=is_sorted, default=lambda value: dict(value.pairs))
    for is_sorted in (False, True)
]


class Originals:
    """One scenario's gold and rubric, as a copy would show them."""

    def __init__(self, scenario: Scenario, rubric: Mapping[str, object], folder: Path) -> None:
        self._scenario, self._folder = scenario, folder
        self._rubric = Object(list(rubric.items()))
        self.gold_needles = _needles(_unmistakable_texts(scenario))
        """What gives the gold away, even in the question."""

    @cached_property
    def needles(self) -> dict[bytes, str]:
        """The squeezed texts that no file may hold, each with the name of the file that it is from."""
        scenario = self._scenario
        # No data holds a reply under its mode key by chance, or a rubric's list under its field's name.
        keyed = _needles(_spellings(scenario.gold)) if scenario.mode else []
        fields = list(_scored_fields(self._rubric))
        as_json = [text[1:-1] for field in fields for text in _spellings(field)]
        as_yaml = [_as_yaml(field, is_sorted) for field in fields for is_sorted in (False, True)]
        rubric = _needles(as_json + as_yaml)
        return dict.fromkeys(rubric, RUBRIC_FILE) | dict.fromkeys(self.gold_needles + keyed, GOLD_FILE)

    def copied_in(self, file: "Contents", path: str) -> str | None:
        """The name of the original that a file holds or is. `path` is its real path, or its archive's."""
        if held := file.needles & self.needles.keys():
            return min(self.needles[needle] for needle in held)
        # In a template or a shared file, `Answer: B` shows the format, and some scenario's gold is B.
        is_stated = file.stated_answer and file.stated_answer & self._gold_wordings
        if is_stated and Path(path).is_relative_to(self._folder.resolve()):
            return GOLD_FILE
        if not 0 < len(file.squeezed) <= self._longest_copy:
            return None
        if file.squeezed == squeeze(self._scenario.gold_text) or file.wordings & self._gold_wordings:
            return GOLD_FILE
        if self._gold_fields and file.lines == self._gold_fields:
            return GOLD_FILE
        # A rubric's own field names set it apart from data, so its words may come in any order.
        return RUBRIC_FILE if self._rubric_words & set(map(frozenset, file.wordings)) else None

    @cached_property
    def _longest_copy(self) -> int:
        longest = max(len(self._scenario.gold_text), len(self._rubric_text))
        return _GROWTH * longest + _ROOM_FOR_LABELS

    @cached_property
    def _rubric_text(self) -> str:
        return _ENCODERS[0].encode(self._rubric)

    @cached_property
    def _gold_wordings(self) -> set[WordSequence]:
        scenario = self._scenario
        texts = [scenario.gold_text, *_spellings(scenario.gold), to_json(scenario.reply)]
        if isinstance(scenario.gold, Object):  # As a table: a row of names, and a row of values.
            texts.append(_ENCODERS[0].encode(list(zip(*scenario.gold.pairs, strict=True))))
        return {wording for text in _with_windows_readings(texts) for wording in _wordings(text)}

    @cached_property
    def _gold_fields(self) -> set[frozenset[WordSequence]]:
        """An object's fields, which a copy may list one a line in any order."""
        gold = self._scenario.gold
        pairs = gold.pairs if isinstance(gold, Object) and len(gold.pairs) > 1 else []
        return _each_worded(map(_ENCODERS[0].encode, pairs))

    @cached_property
    def _rubric_words(self) -> set[frozenset[str]]:
        return set(map(frozenset, _wordings(self._rubric_text)))


class Contents:
    """What a search found in one file. The rest is worked out once, however many scenarios share the file."""

    def __init__(self, searched: Searched) -> None:
        self.needles = searched.needles
        self._text = without_fence(searched.text or "")

    @cached_property
    def squeezed(self) -> bytes:
        return squeeze(self._text)

    @cached_property
    def wordings(self) -> set[WordSequence]:
        texts = {self._text, _ITEM_NUMBER.sub("", self._text)}
        if self._value is not NO_VALUE:
            texts.update(_spellings(self._value))
        return {part for text in texts for words in _wordings(text) for part in _without_labels(words)}

    @cached_property
    def lines(self) -> set[frozenset[WordSequence]]:
        return _each_worded(self._text.splitlines())

    @cached_property
    def stated_answer(self) -> set[WordSequence]:
        """What follows a label such as `Answer:`, if there is just one. Many are data, as in a survey."""
        _, *labelled = _ANSWER_LABEL.split(self._text.lower(), maxsplit=2)
        if len(labelled) != 1:
            return set()
        texts = [labelled[0].lstrip("* \t\r\n").partition("\n")[0]]
        if isinstance(self._value, Object):
            stated = [value for name, value in self._value.pairs if name.lower().endswith("answer")]
            texts += [text for value in stated for text in _spellings(value)]
        return {words for text in texts for words in _wordings(text)}

    @cached_property
    def _value(self) -> object:
        value = whole_value(self._text, join_strings=False)
        return NO_VALUE if is_too_deep(value) else value


def _scored_fields(value: object) -> Iterator[Object]:
    """Each of a rubric's innermost lists, as an object of its own. An edited copy still holds some."""
    if isinstance(value, Object):
        for name, child in value.pairs:
            if _SCORED_FIELD.fullmatch(name) and children(child):
                yield from list(_scored_fields(child)) or [Object([(name, child)])]
    elif isinstance(value, list):
        for child in value:
            yield from _scored_fields(child)


def _unmistakable_texts(scenario: Scenario) -> list[str]:
    """The gold's reply if that is long enough, or else all of the gold if that is."""
    reply = scenario.reply
    if isinstance(reply, str) and _is_long(reply):
        return [reply.rstrip().rstrip(".?!。")]
    if _is_long(to_json(reply)) and not isinstance(reply, str):
        return [*_spellings(reply), scenario.gold_text]
    return [*_spellings(scenario.gold), scenario.gold_text] if _is_long(scenario.gold_text) else []


def _is_long(text: str) -> bool:
    return len(" ".join(text.split())) >= SHORTEST_UNMISTAKABLE


def _spellings(value: object) -> list[str]:
    """A value as JSON, with its keys as they come and sorted, and with Python's word for null.

    Numbers come out in quotes, which no comparison here sees.
    """
    texts = {encoder.encode(value) for encoder in _ENCODERS}
    return [*texts, *[text.replace("null", "None") for text in texts if "null" in text]]


def _as_yaml(value: object, is_sorted: bool) -> str:
    """A value in YAML's block style, without the spaces and quotes that no comparison here sees."""
    if isinstance(value, Object):
        pairs = sorted(value.pairs, key=lambda pair: pair[0]) if is_sorted else value.pairs
        return "".join(f"{name}:{_as_yaml(child, is_sorted)}" for name, child in pairs)
    if isinstance(value, list):
        return "".join(f"-{_as_yaml(child, is_sorted)}" for child in value)
    return _ENCODERS[0].encode(value)


def _with_windows_readings(texts: list[str]) -> Iterator[str]:
    """Each text, and how it reads once Excel has saved it as plain CSV."""
    for text in texts:
        yield text
        if not text.isascii():
            with suppress(UnicodeEncodeError):
                yield text.encode("cp1252").decode("utf-8", "ignore")


def _needles(texts: list[str]) -> list[bytes]:
    return [needle for needle in map(squeeze, set(_with_windows_readings(texts))) if needle]


def _wordings(text: str) -> set[WordSequence]:
    """A text's words in order, with a comma between digits read both ways. `2.50` is `2.5`."""
    text = _CLOSING_ZEROS.sub(r"\1", folded(text))
    return {tuple(_WORD.findall(reading)) for reading in {text, _THOUSANDS_COMMA.sub("", text)}} - {()}


def _each_worded(texts: Iterable[str]) -> set[frozenset[WordSequence]]:
    return {frozenset(wordings) for wordings in map(_wordings, texts) if wordings}


def _without_labels(words: WordSequence) -> Iterator[WordSequence]:
    """The words, and what is left as each label is taken off their start."""
    yield words
    for count, word in enumerate(words[: min(len(words) - 1, len(_LABELS))], 1):
        if word not in _LABELS:
            return
        yield words[count:]
