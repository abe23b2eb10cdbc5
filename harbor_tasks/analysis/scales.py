"""Rewards with different signatures, or from two versions of a rubric, must not be averaged together."""

from collections import defaultdict
from collections.abc import Iterable

from harbor_tasks.analysis.tally import Cell


class Scales:
    """Sorts cells into as few scales as keep each job together."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        versions: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for cell in cells:
            versions[cell.group, cell.signature or ""][cell.scenario_id].add(cell.rubric or "")
        self._scales: list[tuple[str, dict[str, str]]] = []
        self._index: dict[tuple[str, str, str, str], int] = {}
        self._first_of_group: dict[str, int] = {}
        for (group, signature), scenarios in sorted(versions.items()):
            # A job holds two versions of a rubric if it was resumed after an edit.
            while layer := {name: min(rubrics) for name, rubrics in scenarios.items() if rubrics}:
                index = self._place(signature, layer)
                self._first_of_group.setdefault(group, index)
                for name, rubric in layer.items():
                    self._index[group, signature, name, rubric] = index
                    scenarios[name].remove(rubric)

    def _place(self, signature: str, layer: dict[str, str]) -> int:
        for index, (known, rubrics) in enumerate(self._scales):
            if known == signature and all(
                rubrics.get(name, rubric) == rubric for name, rubric in layer.items()
            ):
                rubrics.update(layer)
                return index
        self._scales.append((signature, dict(layer)))
        return len(self._scales) - 1

    @property
    def signatures(self) -> list[str | None]:
        return [signature or None for signature, _ in self._scales]

    def of(self, cell: Cell) -> int:
        """An unscored answer has no scale, so it goes with the first of its job."""
        if len(self._scales) < 2:
            return 0
        key = cell.group, cell.signature or "", cell.scenario_id, cell.rubric or ""
        return self._index.get(key, self._first_of_group.get(cell.group, 0))

    def label(self, run_label: str, scale: int) -> str:
        return run_label if len(self._scales) < 2 else f"{run_label} [scale {scale + 1}]"

    def warning(self) -> str | None:
        if len(self._scales) < 2:
            return None
        scales = []
        for number, (signature, rubrics) in enumerate(self._scales, 1):
            earlier = next(other for known, other in self._scales if known == signature)
            edited = [name for name, rubric in rubrics.items() if earlier.get(name, rubric) != rubric]
            more = ", ..." if len(edited) > 5 else ""
            note = (
                f" with another rubric for scenario {', '.join(sorted(edited)[:5])}{more}" if edited else ""
            )
            scales.append(f"{number} is {signature or 'from another scorer'}{note}")
        return (
            f"These rewards are on different scales, so they are not pooled: {'; '.join(scales)}. "
            "Put them on one with `harbor-tasks rescore SOURCE... -s SUITE --rule RULE --threshold N`."
        )
