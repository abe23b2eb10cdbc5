"""Which of a suite's scenarios become tasks, and under which category."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from grader.errors import InputError
from task_generator.names import category_name
from task_generator.suite.profile import Profile, ProfileEntry, read_profile
from task_generator.suite.scenarios import Suite, default_categories


class Selection(NamedTuple):
    """`categories` is what `--category` asked for; for an entry with none, only its scenario can tell."""

    entries: list[ProfileEntry]
    missing: dict[str, str]
    categories: frozenset[str]


def select(suite: Suite, profile_file: Path | None, categories: Iterable[str] = ()) -> Selection:
    """What `--profile` and `--category` leave of a suite."""
    everything = Profile([ProfileEntry(None, name) for name in suite.ids], [])
    profile = read_profile(profile_file) if profile_file else everything
    wanted = frozenset(category_name(name) for names in categories for name in names.split(","))
    known = (profile.categories or _own_categories(suite)) if wanted else []
    if unknown := sorted(wanted.difference(known)):
        where = profile_file if profile.categories else suite.root
        raise InputError(f'--category "{unknown[0]}" is not in {where}. Choose from: {", ".join(known)}.')
    entries = dict.fromkeys(
        entry._replace(id=suite.id_for(entry.id))
        for entry in profile.entries
        if not wanted or entry.category is None or entry.category in wanted
    )
    missing = {
        entry.id: f"{suite.folder(entry.id)} is in the profile, but there is no such folder."
        for entry in entries
        if entry.id not in suite
    }
    return Selection([entry for entry in entries if entry.id in suite], missing, wanted)


def _own_categories(suite: Suite) -> list[str]:
    """Those that scenarios can have without a profile."""
    stated = filter(None, map(suite.stated_category, suite.ids))
    return list(dict.fromkeys([*stated, *default_categories()]))
