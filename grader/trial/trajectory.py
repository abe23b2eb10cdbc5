"""Pick the final answer out of an agent's trajectory (ATIF)."""

from __future__ import annotations

from collections.abc import Iterator

from grader.methods.protocol import Scenario
from grader.text.files import is_too_long


def agent_messages(trajectory: object) -> Iterator[str]:
    """What the main agent said, in order. Prompts, tool output, reasoning and subagents are left out."""
    for step in _objects(trajectory.get("steps") if isinstance(trajectory, dict) else None):
        extra = step.get("extra")
        is_subagent = isinstance(extra, dict) and extra.get("is_sidechain")
        if step.get("source") != "agent" or step.get("is_copied_context") or is_subagent:
            continue
        message = _text(step.get("message"))
        for call in _objects(step.get("tool_calls")):
            arguments = call.get("arguments")
            if call.get("function_name") == "finish" and isinstance(arguments, dict):
                message = _text(arguments.get("message")) or message
        # goose logs its tool calls and errors as messages.
        if message.strip() not in ("", "[tool call]") and not message.startswith("[error] "):
            yield message


def final_message(messages: list[str], scenario: Scenario) -> str | None:
    """The last message that holds an answer, else the last."""
    for message in reversed(messages):
        # A message too long to search counts: an earlier draft must not be graded in its place.
        if is_too_long(message) or scenario.holds_answer(message):
            return message
    return messages[-1] if messages else None


def _objects(value: object) -> list[dict[str, object]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(message: object) -> str:
    if isinstance(message, str):
        return message
    texts = [part.get("text") for part in _objects(message) if part.get("type", "text") == "text"]
    return "\n".join([text for text in texts if isinstance(text, str)])
