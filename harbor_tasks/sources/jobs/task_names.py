"""Which scenario a trial with no grade of ours was about. Our tasks are named `org/<category>-<id>`."""

import re
from collections.abc import Container

from harbor_tasks.sources.jobs.harbor_files import TrialConfig
from harbor_tasks.sources.jobs.siblings import siblings_of
from task_generator.suite.scenarios import default_categories

ASSETOPSBENCH = "assetopsbench/"
_WORDS_THEN_ID = re.compile(r"([^-]+(?:-[A-Za-z_]+)*)-(.+)")


def category_and_id(
    task_name: str, config: TrialConfig | None, trial: str, known_ids: Container[str]
) -> tuple[str | None, str]:
    """Cut a task's name where something shows how, as either half may hold hyphens. Else it stays whole."""
    name = task_name.rpartition("/")[2]
    cuts = [(name[: hyphen.start()], name[hyphen.end() :]) for hyphen in re.finditer("-", name)]
    known = [(category, scenario_id) for category, scenario_id in cuts if scenario_id in known_ids]
    if len(known) == 1:
        return known[0]
    if name in known_ids or not cuts:
        return None, name
    siblings = siblings_of(trial)
    stated_id = siblings.scenario_ids.get(name)
    fitting = (
        [cut for cut in cuts if cut[1] == stated_id]
        or [cut for cut in reversed(known or cuts) if cut[0] in siblings.categories]
        or [cut for cut in cuts if cut[0] in default_categories() and cut[1][:1].isdigit()]
        or (config and config.task.path and _as_its_task_says(cuts, config.task.path))
        or known
    )
    if fitting:
        return fitting[0]
    match = _WORDS_THEN_ID.fullmatch(name) if task_name.startswith(ASSETOPSBENCH) else None
    return (match[1], match[2]) if match else (None, name)


def _as_its_task_says(cuts: list[tuple[str, str]], task_path: str) -> list[tuple[str, str]]:
    import tomllib  # Few jobs get this far.

    try:
        with open(f"{task_path}/task.toml", "rb") as file:
            stated_id = str(tomllib.load(file)["metadata"]["scenario_id"])
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [cut for cut in cuts if cut[1] == stated_id]
