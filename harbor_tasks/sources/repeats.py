"""A regraded or reused trial is the same attempt as the one it came from, so only one of them counts."""

from collections.abc import Iterable

from harbor_tasks.sources.saved import read_object
from harbor_tasks.sources.trials import DAMAGE, why_unscored


def repeated_trials(folders: Iterable[str]) -> set[str]:
    """The trials to leave out. Of each attempt, the latest valid grading stays."""
    parents: dict[str, str] = {}
    ranked = []
    for order, folder in enumerate(folders):
        try:
            result = read_object(f"{folder}/result.json")
            config = (result.get("config") if result else read_object(f"{folder}/config.json")) or {}
            identity = str((result or {}).get("id") or folder)
            source = (config.get("source_trial") or {}).get("trial_id")
            is_valid = result is not None and why_unscored(result)[0] is None
        except DAMAGE:
            continue  # It is counted as unreadable when it is read.
        if source:
            parents[identity] = str(source)
        finished = str((result or {}).get("finished_at") or "")
        ranked.append(((is_valid, bool(source), finished, order), identity, folder))
    kept = {_first_of(identity, parents): folder for _, identity, folder in sorted(ranked)}
    return {folder for _, _, folder in ranked} - set(kept.values())


def _first_of(identity: str, parents: dict[str, str]) -> str:
    seen = set()
    while identity in parents and identity not in seen:
        seen.add(identity)
        identity = parents[identity]
    return identity
