"""An answer that is given as a list of chat messages."""

from __future__ import annotations

from grader.answers.parsing import whole_value
from grader.answers.values import Object, children, is_too_deep, to_json


def reply_in(answer: str, gold: object) -> str:
    """The assistant's last message, if the answer is a chat and the gold is none. Else the answer."""
    chat = whole_value(answer)
    messages = _messages(chat)
    if not messages or _messages(gold) or is_too_deep(chat):
        return answer
    replies = [message.get("content") for message in messages if message["role"] == "assistant"]
    return _text(replies[-1]) if replies else ""


def _messages(value: object) -> list[dict[str, object]]:
    """A message that only calls tools may lack its `content`."""
    items = _objects(value)
    is_chat = all("role" in item and ("content" in item or "tool_calls" in item) for item in items)
    return items if is_chat else []


def _text(content: object) -> str:
    if content is None or isinstance(content, str):
        return str(content or "")
    parts = _objects(content)
    if not parts or not all("type" in part or "text" in part for part in parts):
        return to_json(content)
    texts = [part.get("text") for part in parts if part.get("type", "text") in ("text", "output_text")]
    return "\n".join([text for text in texts if isinstance(text, str)])


def _objects(value: object) -> list[dict[str, object]]:
    """The items of a list that holds only objects."""
    objects = [dict(item.pairs) for item in children(value) if isinstance(item, Object)]
    return objects if isinstance(value, list) and len(objects) == len(value) else []
