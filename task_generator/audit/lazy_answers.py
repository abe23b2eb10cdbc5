"""Answers that take no work."""

import json

STOCK = {
    "clarification": "I need more information to answer this. Could you please clarify or give more details?",
    "abstain": "The data does not say. I cannot determine this: there is not enough information available.",
    "response": "Going by the records, everything looks normal and no action is needed.",
}


def under(mode: str, text: str) -> str:
    """An answer that gives `text` in `mode`."""
    return json.dumps({mode: text}, ensure_ascii=False)
