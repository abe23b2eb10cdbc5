"""The choices that put a score on its scale, and the signature that names those applied."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

RULES = ("recall", "f1", "extracted")
REWARDS = ("score", "guarded")
DEFAULT_RULE = "recall"
DEFAULT_THRESHOLD = 0.5
DEFAULT_REWARD = "score"
SCORING_VERSION = 2

_SPELLING = (
    r"([\w:.-]+)(?:\|pass:([\d.e-]+))?(?:\|tolerance:([\d.e+-]+))?\|v(\d+)(\|ignore-mode)?(\|reward:guarded)?"
)


class Settings(NamedTuple):
    """What a maintainer asks for. A method applies those that mean something to it."""

    rule: str = DEFAULT_RULE
    threshold: float = DEFAULT_THRESHOLD
    reward: str = DEFAULT_REWARD
    ignore_mode: bool = False

    def validate(self) -> None:
        """Raise ValueError for settings that make no scale."""
        if self.rule not in RULES:
            raise ValueError(f"rule must be one of {', '.join(RULES)}, not {self.rule!r}")
        if self.reward not in REWARDS:
            raise ValueError(f"reward must be one of {', '.join(REWARDS)}, not {self.reward!r}")
        if not 0 <= self.threshold <= 1:
            raise ValueError(f"threshold must be between 0 and 1, not {self.threshold!r}")


class Signature(NamedTuple):
    """How a score was made. As text it reads `recall|pass:0.5|v2`."""

    rule: str
    threshold: float | None = None
    version: int = SCORING_VERSION
    reward: str = DEFAULT_REWARD
    ignore_mode: bool = False
    tolerance: float | None = None

    @staticmethod
    @lru_cache
    def of(settings: Settings) -> Signature:
        """The signature of a score to which every setting applied."""
        rule, threshold, reward, ignore_mode = settings
        return Signature(rule, abs(float(threshold)), SCORING_VERSION, reward, ignore_mode)

    @staticmethod
    @lru_cache
    def parse(text: str) -> Signature:
        """Read a stored signature of any version. Raise ValueError if the text is none."""
        found = re.fullmatch(_SPELLING, text)
        if not found or not 0 <= float(found[2] or 0) <= 1:
            raise ValueError(f"{text!r} is no signature")
        rule, threshold, tolerance, version, ignore_mode, guarded = found.groups()
        reward = "guarded" if guarded else DEFAULT_REWARD
        return Signature(
            rule,
            float(threshold) if threshold else None,
            int(version),
            reward,
            bool(ignore_mode),
            float(tolerance) if tolerance else None,
        )

    @property
    def settings(self) -> Settings | None:
        """The maintainer's settings, or None where the scenario's own decided the score."""
        if self.rule not in RULES or self.threshold is None:
            return None
        return Settings(self.rule, self.threshold, self.reward, self.ignore_mode)

    def __str__(self) -> str:
        return _spelled(self)


@lru_cache
def _spelled(signature: Signature) -> str:
    rule, threshold, version, reward, ignore_mode, tolerance = signature
    parts = (
        rule,
        threshold is not None and f"pass:{repr(float(threshold)).removesuffix('.0')}",
        tolerance is not None and f"tolerance:{repr(float(tolerance)).removesuffix('.0')}",
        f"v{version}",
        ignore_mode and "ignore-mode",
        reward != DEFAULT_REWARD and f"reward:{reward}",
    )
    return "|".join([part for part in parts if part])
