"""What `generate` can be asked for."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.signature import DEFAULT_REWARD, DEFAULT_RULE, DEFAULT_THRESHOLD, Settings
from task_generator.names import NAME_RULE, is_name

DEFAULT_BASE_IMAGE = "python:3.12-slim"
ASSETOPSBENCH = "assetopsbench"
_IMAGE = re.compile(r"[A-Za-z0-9\[][\w./:@\[\]-]*", re.ASCII)


class Options(NamedTuple):
    """The options of `harbor-tasks generate`, which docs/generating.md describes.

    Example:
        Options(profile=Path("profile.yaml"), categories=("car",), threshold=0.75)
    """

    profile: Path | None = None
    categories: tuple[str, ...] = ()
    # A folder, or the text "assetopsbench" for the built-in one.
    template: str | Path | None = None
    base_image: str = DEFAULT_BASE_IMAGE
    dataset_name: str | None = None
    rule: str = DEFAULT_RULE
    threshold: float = DEFAULT_THRESHOLD
    reward: str = DEFAULT_REWARD
    overwrite: bool = False
    skip_missing: bool = False
    skip_unsupported: bool = False
    check: bool = False

    @property
    def dataset(self) -> str:
        if self.dataset_name is not None:
            return self.dataset_name
        return f"{ASSETOPSBENCH if self.template == ASSETOPSBENCH else 'local'}/scenarios"

    @property
    def org(self) -> str:
        return self.dataset.partition("/")[0]

    @property
    def settings(self) -> Settings:
        return Settings(self.rule, self.threshold, self.reward)

    def validate(self) -> None:
        if not all(map(is_name, self.dataset.partition("/")[::2])):
            raise InputError(f'--dataset-name "{self.dataset}" must be org/name. {NAME_RULE}')
        if not _IMAGE.fullmatch(self.base_image):
            raise InputError(
                f'--base-image "{self.base_image}" is no image name, such as {DEFAULT_BASE_IMAGE}.'
            )
        try:
            self.settings.validate()
        except ValueError as error:
            raise InputError(f"{error}.") from error
