"""Read `harbor-tasks.toml`: the options that a suite's maintainer says once, and the accepted warnings."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from grader.loading.folder import FOLDER_PREFIX
from grader.signature import Settings
from grader.text.files import read_text
from grader.text.printable import one_line
from task_generator.generation_options import ASSETOPSBENCH, DEFAULT_BASE_IMAGE, Options
from task_generator.suite.pasted import pasting_fix

OPTIONS_FILE = "harbor-tasks.toml"
_MISNAMED_FILES = ("harbor_tasks.toml", f"{OPTIONS_FILE}.txt")
_ACCEPTED = "accepted"
_ACCEPTED_SHAPE = 'Under [accepted], give each scenario a list of codes, such as "105" = ["echo-passes"].'


class SavedOptions(NamedTuple):
    """An option that the file does not hold is None. `accepted` holds pairs of a scenario's id and a code."""

    dataset_name: str | None = None
    base_image: str | None = None
    template: str | Path | None = None
    profile: Path | None = None
    output_dir: Path | None = None
    rule: str | None = None
    threshold: float | None = None
    reward: str | None = None
    accepted: frozenset[tuple[str, str]] = frozenset()

    def by_flag(self) -> dict[str, object]:
        """The options that the file holds, under the names of their flags, such as `--base-image`."""
        values = zip(_NAMES, self, strict=True)
        return {f"--{name}": value for name, value in values if value is not None and name != _ACCEPTED}

    def settings(self, defaults: Settings) -> Settings:
        """`defaults`, with the rule, threshold and reward that the file holds in place of its own."""
        return defaults._replace(
            rule=defaults.rule if self.rule is None else self.rule,
            threshold=defaults.threshold if self.threshold is None else self.threshold,
            reward=defaults.reward if self.reward is None else self.reward,
        )


_NAMES = [field.replace("_", "-") for field in SavedOptions._fields]


def read_saved_options(root: str | os.PathLike[str]) -> SavedOptions:
    """Read a suite's `harbor-tasks.toml`, which need not exist.

    Args:
        root: The suite's folder. The file's paths are taken from there.

    Raises:
        InputError: The file is not valid. The message lists each unknown name and each value of a wrong type.

    Example:
        >>> read_saved_options("harbor_tasks/examples/suite").settings(Settings(reward="guarded"))
        Settings(rule='recall', threshold=0.5, reward='guarded', ignore_mode=False)
    """
    path = Path(root, OPTIONS_FILE)
    if not os.path.lexists(path):
        for misnamed in filter(os.path.lexists, map(path.with_name, _MISNAMED_FILES)):
            raise InputError(f"{misnamed} would not be read under that name. Rename it to {OPTIONS_FILE}.")
        return SavedOptions()
    values = _parse(path)
    if faults := list(_faults(values)):
        raise InputError("\n".join(f"{path}: {fault}" for fault in faults))
    saved = _typed(values, path.parent)
    try:
        Options(dataset_name=saved.dataset_name, base_image=saved.base_image or DEFAULT_BASE_IMAGE).validate()
        saved.settings(Settings()).validate()
    except (InputError, ValueError) as error:
        raise InputError(f"{path}: {str(error).removeprefix('--').removesuffix('.')}.") from error
    return saved


def _parse(path: Path) -> dict[str, object]:
    import tomllib

    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        fix = pasting_fix(text) or 'Write a line as name = "text", with straight quotes and forward slashes.'
        raise InputError(f"{path} is not valid TOML: {error}. {fix}") from error


def _faults(values: dict[str, object]) -> Iterator[str]:
    for name, value in values.items():
        if name not in _NAMES:
            yield f'unknown name "{one_line(name)}". {_name_fix(name)}'
        elif name == _ACCEPTED:
            yield from _accepted_faults(value)
        elif name == "threshold":
            if type(value) not in (int, float):
                yield "threshold must be a number from 0 to 1, with no quotes."
        elif not isinstance(value, str) or not value.strip():
            yield f"{name} must be text in quotes, and not empty."
        elif not value.isprintable():  # As in "..\tasks".
            yield f"{name} holds a control character. Write paths with forward slashes."


def _name_fix(name: str) -> str:
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), _NAMES, n=1)
    return f"Did you mean {close[0]}?" if close else f"The names are {', '.join(_NAMES)}."


def _accepted_faults(table: object) -> Iterator[str]:
    if not isinstance(table, dict):
        yield f"accepted must be a table. {_ACCEPTED_SHAPE}"
        return
    for key, codes in table.items():
        if key in _NAMES and not isinstance(codes, list):
            yield f"{key} stands under [accepted], where it would do nothing. Move it above that line."
        elif not isinstance(codes, list) or not all(isinstance(code, str) for code in codes):
            yield f"accepted.{one_line(key)} is not a list of codes. {_ACCEPTED_SHAPE}"


def _typed(values: dict[str, object], root: Path) -> SavedOptions:
    """`values` has no faults."""
    texts = {name: value for name, value in values.items() if isinstance(value, str)}
    paths = {name: root / os.path.expanduser(text) for name, text in texts.items()}
    threshold, accepted = values.get("threshold"), values.get(_ACCEPTED)
    is_folder = texts.get("template", ASSETOPSBENCH) != ASSETOPSBENCH
    return SavedOptions(
        dataset_name=texts.get("dataset-name"),
        base_image=texts.get("base-image"),
        # Absolute, so that `./assetopsbench` stays apart from the built-in template.
        template=paths["template"].absolute() if is_folder else texts.get("template"),
        profile=paths.get("profile"),
        output_dir=paths.get("output-dir"),
        rule=texts.get("rule"),
        threshold=threshold if isinstance(threshold, int | float) else None,
        reward=texts.get("reward"),
        accepted=frozenset(
            (scenario.removeprefix(FOLDER_PREFIX), code)
            for scenario, codes in (accepted.items() if isinstance(accepted, dict) else ())
            for code in codes
        ),
    )
