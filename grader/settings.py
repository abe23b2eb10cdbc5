"""The choices that put a score on its scale, and the signature that names them."""

from __future__ import annotations

from functools import lru_cache

RULES = ("recall", "f1", "extracted")
REWARDS = ("score", "guarded")
DEFAULT_RULE = "recall"
DEFAULT_THRESHOLD = 0.5
DEFAULT_REWARD = "score"
SCORING_VERSION = 1

# In a task's tests/ folder: {"scenario_id": ..., "rule": ..., "threshold": ..., "reward": ...}.
SETTINGS_FILE = "grading.json"
# In the artifacts folder: the answer, the copy of the agent's logs, and the proof that the copy is whole.
ANSWER_FILE = "answer.json"
COLLECTED_LOGS = "agent-logs"
COLLECTED_MARKER = ".collected"


@lru_cache
def signature(rule: str, threshold: float, reward: str = DEFAULT_REWARD) -> str:
    """Name a scale, such as `recall|pass:0.5|v1`. Raise ValueError for settings that make none."""
    if rule not in RULES:
        raise ValueError(f"rule must be one of {', '.join(RULES)}, not {rule!r}")
    if reward not in REWARDS:
        raise ValueError(f"reward must be one of {', '.join(REWARDS)}, not {reward!r}")
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be between 0 and 1, not {threshold!r}")
    suffix = "" if reward == DEFAULT_REWARD else f"|reward:{reward}"
    return f"{rule}|pass:{repr(abs(float(threshold))).removesuffix('.0')}|v{SCORING_VERSION}{suffix}"
