"""Pick the final answer out of an agent's trajectory (ATIF)."""

from __future__ import annotations

from collections.abc import Iterator

from grader.methods.protocol import Scenario
from grader.text.files import is_too_long
from grader.trial.narrow_json import widened

# The tools with which OpenHands, Cline and computer-1 end, and the argument that holds their last word.
_CLOSING_TOOLS = (("finish", "message"), ("submit_and_exit", "summary"), ("mark_task_complete", "result"))
# terminus-2 puts these before the two parts of what it says.
_ANALYSIS, _PLAN = "Analysis: ", "Plan: "


def reduce_step(fields: dict[str, object]) -> object:
    """While a log is parsed, turn each step into the tuple of what the main agent said in it.

    Prompts, tool output, reasoning and subagents so leave memory at once. Any other object stays as it is.
    """
    source = fields.get("source")
    if source not in ("agent", "user", "system") or "answer" in fields or "steps" in fields:
        return fields
    extra = fields.get("extra")
    is_subagent = isinstance(extra, dict) and extra.get("is_sidechain")
    if source != "agent" or fields.get("is_copied_context") or is_subagent:
        return ()
    said = [_text(fields.get("message"))]
    for call in _objects(fields.get("tool_calls")):
        if isinstance(arguments := call.get("arguments"), dict):
            tool = call.get("function_name")
            said += [_text(arguments.get(name)) for closing, name in _CLOSING_TOOLS if closing == tool]
    return tuple(said)


def agent_messages(steps: object) -> list[str]:
    """The narrow messages of steps that `reduce_step` has seen, in order."""
    reduced = steps if isinstance(steps, list) else []
    return [message for step in reduced if isinstance(step, tuple) for message in step]


def final_message(narrow_messages: list[str], scenario: Scenario) -> str | None:
    """The last message that offers an answer, else the last."""
    last = None
    for message in _last_first(narrow_messages):
        # A message too long to search counts: an earlier draft must not be graded in its place.
        if is_too_long(message) or scenario.holds_answer(message):
            return message
        last = last or message
    return last


def _last_first(narrow_messages: list[str]) -> Iterator[str]:
    for message in map(widened, reversed(narrow_messages)):
        parts = [message]
        if message.startswith((_ANALYSIS, _PLAN)) and not is_too_long(message):
            parts = f"\n{message.removeprefix(_ANALYSIS)}".split(f"\n{_PLAN}")
            parts[0] = parts[0][1:]
        for part in reversed(parts):
            # goose logs its tool calls and errors as messages.
            if part.strip() not in ("", "[tool call]") and not part.startswith("[error] "):
                yield part


def _objects(value: object) -> list[dict[str, object]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(message: object) -> str:
    if isinstance(message, str):
        return message
    texts = [part.get("text") for part in _objects(message) if part.get("type", "text") == "text"]
    return "\n".join([text for text in texts if isinstance(text, str)])
