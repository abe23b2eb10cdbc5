"""Find scenarios that show the agent their own gold answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader import Scenario
from grader.answers.values import to_json
from grader.loading.folder import GOLD_FILE, QUESTION_FILE
from grader.text.files import decode
from task_generator.audit.file_search import search_file, squeeze
from task_generator.audit.findings import Finding, finding
from task_generator.suite.task_inputs import TaskInput

# A shorter gold, such as a tag or a date, is bound to be somewhere in the data.
SHORTEST_LEAK = 30


def leaks(sources: Sequence[TaskInput]) -> Iterator[Finding]:
    """Each file is read once, however many scenarios share it."""
    readers: dict[str, dict[str, list[bytes]]] = {}
    for source in sources:
        if source.scenario is None or not (needles := gold_needles(source.scenario)):
            continue
        question = squeeze(source.question or "")
        if any(needle in question for needle in needles):
            yield _leak(source.id, str(source.folder / QUESTION_FILE), "Reword one of the two.")
        for file in source.files:
            readers.setdefault(file.source, {})[source.id] = needles
    for path, scenarios in readers.items():
        try:
            found = search_file(path, [needle for needles in scenarios.values() for needle in needles])
        except OSError as error:
            message = f"{path} cannot be read: {error.strerror}. Make it readable, or leave it out."
            yield from (finding(scenario_id, "invalid", message) for scenario_id in scenarios)
            continue
        for scenario_id, needles in scenarios.items():
            if not found.isdisjoint(needles):
                yield _leak(scenario_id, path, "Take it out of that file, or keep the file from the agent.")


def gold_needles(scenario: Scenario) -> list[bytes]:
    """What gives a gold away: the value under its mode key if that is long enough, else all of it."""
    value = scenario.reply
    text = value if isinstance(value, str) else to_json(value)
    if _is_long(text) and isinstance(value, str):
        texts = [text.rstrip().rstrip(".?!。")]
    elif _is_long(text):
        texts = [text, scenario.gold_text]
    elif _is_long(scenario.gold_text):
        texts = [to_json(scenario.gold), scenario.gold_text]
    else:
        return []
    for text in [text for text in texts if not text.isascii()]:
        with suppress(UnicodeEncodeError):  # As it reads once Excel has saved it as plain CSV.
            texts.append(decode(text.encode("cp1252"), "replace"))
    return [needle for needle in map(squeeze, texts) if needle]


def _is_long(text: str) -> bool:
    return len(" ".join(text.split())) >= SHORTEST_LEAK


def _leak(scenario_id: str, path: str, fix: str) -> Finding:
    return finding(
        scenario_id, "answer-leak", f"{path} holds the text of {GOLD_FILE}, and the agent sees it. {fix}"
    )
