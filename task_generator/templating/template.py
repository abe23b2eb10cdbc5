"""Read a template folder: its instruction, its settings and its environment."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import InputError
from grader.text.files import MIB, decode, read_text
from task_generator.generation_options import ASSETOPSBENCH
from task_generator.suite.pasted import pasting_fix
from task_generator.suite.withheld import holds_answers, is_litter
from task_generator.templating.file_kinds import is_dockerfile
from task_generator.templating.placeholders import PLACEHOLDER, QUESTION
from task_generator.templating.spelled_ids import refuse_spelled_ids

BUILT_IN = Path(__file__).parents[1] / "templates"
INSTRUCTION, CONFIG, ENVIRONMENT = "instruction.md", "task.toml", "environment"
DOCKERFILE, COMPOSE = f"{ENVIRONMENT}/Dockerfile", f"{ENVIRONMENT}/docker-compose.yaml"
OWN_TABLE = "harbor-tasks"
_CODE = (".yaml", ".yml", ".sh", ".bash", ".py", ".sql", ".toml", ".ini", ".conf", ".env", ".dockerignore")
_MISNAMED = re.compile(r"environment/(?:(dockerfile)(?:\.txt)?|(?:docker-)?compose\.ya?ml)", re.IGNORECASE)


class Template(NamedTuple):
    """Files go by their path in a task. `texts` may hold placeholders; `copies` are taken byte for byte."""

    folder: Path
    settings: dict[str, Any]
    texts: dict[str, str]
    copies: list[str]
    warnings: list[str]
    # False when the agent runs in an image that we know nothing about.
    uses_our_image: bool = True
    # False when the verifier is a fresh container of the agent's image.
    verifier_image: bool = False
    passed_in_reward: bool = False


def read_template(name: str | Path | None, ids: Collection[str]) -> Template:
    """`ids` are the suite's, so that one spelled out in place of a placeholder is noticed."""
    if name is None:
        return Template(BUILT_IN, {}, {}, [], [])
    folder = BUILT_IN / ASSETOPSBENCH if name == ASSETOPSBENCH else Path(name)
    if not any((folder / part).exists() for part in (INSTRUCTION, CONFIG, ENVIRONMENT)):
        raise InputError(
            f"--template {name} must be a folder with {INSTRUCTION}, {CONFIG} or {ENVIRONMENT}/ in it, "
            f"or the built-in {ASSETOPSBENCH}."
        )
    template = Template(folder, {}, {}, [], [])
    for part in sorted(os.listdir(folder)):
        if part in (INSTRUCTION, CONFIG, ENVIRONMENT):
            for path in _files(template, part, ()):
                _add(template, path)
        elif not (is_litter(part) or part.lower().startswith((".", "readme"))):
            template.warnings.append(
                f"{folder / part} is not used: a template gives only "
                f"{INSTRUCTION}, {CONFIG} and {ENVIRONMENT}/."
            )
    refuse_spelled_ids(folder, template.texts, template.copies, ids)
    if INSTRUCTION in template.texts and "question" not in PLACEHOLDER.findall(
        "".join(template.texts.values())
    ):
        raise InputError(f"{folder / INSTRUCTION} leaves out the question. Add {{{{ question }}}} to it.")
    template.settings.update(_settings(folder / CONFIG, template.texts.pop(CONFIG, "")))
    main = _main_service_keys(template)
    template = template._replace(uses_our_image=_uses_our_image(template, main))
    return _with_own_settings(template, main)


def _files(template: Template, path: str, above: tuple[Path, ...]) -> Iterator[str]:
    place = template.folder / path
    real, root = Path(os.path.realpath(place)), Path(os.path.realpath(template.folder))
    if not real.is_relative_to(root) or real in (root, *above) or not (real.is_dir() or real.is_file()):
        raise InputError(f"{place} does not lead to a file or folder inside the template. Put a copy there.")
    if not above and real.is_dir() != (path == ENVIRONMENT):
        raise InputError(f"{place} must be a {'folder' if path == ENVIRONMENT else 'file'}. Replace it.")
    if holds_answers(place.name) or holds_answers(str(real.relative_to(root))):
        template.warnings.append(f"{place} is named like a file of answers, so it is kept from the agent.")
    elif real.is_file():
        yield path
    else:
        for name in sorted(os.listdir(real)):
            if not is_litter(name):
                yield from _files(template, f"{path}/{name}", (*above, real))


def _add(template: Template, path: str) -> None:
    place = template.folder / path
    if QUESTION.search(path):
        raise InputError(f"{place}: a question cannot be part of a file's name. Use {{{{ id }}}} there.")
    if (wrong := _MISNAMED.fullmatch(path)) and path not in (DOCKERFILE, COMPOSE):
        right = DOCKERFILE if wrong[1] else COMPOSE
        if Path(right).name not in os.listdir(place.parent):
            raise InputError(f"{place} would not be read by Harbor. Rename it to {Path(right).name}.")
    with place.open("rb") as file:
        start = decode(file.read(MIB), "replace")
    is_code = path == INSTRUCTION or is_dockerfile(place) or path.lower().endswith(_CODE) or start[:2] == "#!"
    is_short_text = "\0" not in start and place.stat().st_size <= MIB
    if (is_code and is_short_text) or ("\0" not in start and PLACEHOLDER.search(start)) or "/" not in path:
        template.texts[path] = read_text(place)
    else:
        template.copies.append(path)
    if path in (INSTRUCTION, DOCKERFILE, COMPOSE) and not template.texts.get(path, "").strip():
        raise InputError(f"{place} is empty, or is not text. Fill it in, or remove it to get the default.")


def _settings(path: Path, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fix = pasting_fix(text) or "Correct it; text and placeholders go in straight quotes."
        raise InputError(f"{path} is not valid TOML: {error}. {fix}") from error


def _with_own_settings(template: Template, main: set[str]) -> Template:
    """Take our own table out of the settings, which are otherwise Harbor's."""
    where = f"{template.folder / CONFIG}: [{OWN_TABLE}]"
    has_environment = any(path.startswith(ENVIRONMENT) for path in (*template.texts, *template.copies))
    defaults = {"verifier_image": has_environment or not template.uses_our_image, "passed_in_reward": False}
    own = template.settings.pop(OWN_TABLE, {})
    if not (isinstance(own, dict) and all(key in defaults and isinstance(own[key], bool) for key in own)):
        raise InputError(f"{where} takes only {' and '.join(defaults)}, each true or false. Correct it.")
    chosen = defaults | own
    if not chosen["verifier_image"] and any(key.startswith("volumes") for key in main):
        raise InputError(
            f"{where} verifier_image = false would give the verifier the agent's volumes in {COMPOSE}, "
            "through which the agent could change its grade. Remove one of the two."
        )
    return template._replace(
        verifier_image=chosen["verifier_image"], passed_in_reward=chosen["passed_in_reward"]
    )


def _main_service_keys(template: Template) -> set[str]:
    if COMPOSE not in template.texts:
        return set()
    from task_generator.templating.compose import main_service_keys

    return main_service_keys(template.folder / COMPOSE, template.texts[COMPOSE])


def _uses_our_image(template: Template, main: set[str]) -> bool:
    environment = template.settings.get(ENVIRONMENT)
    if DOCKERFILE in template.texts or (isinstance(environment, dict) and environment.get("docker_image")):
        return False
    if main & {"build", "build.context", "build.dockerfile", "build.dockerfile_inline"}:
        return False
    if "image" in main:
        raise InputError(
            f"{template.folder / COMPOSE}: Harbor builds the service main, whatever its image says. "
            f"Name that image after FROM in {DOCKERFILE} instead."
        )
    return True
