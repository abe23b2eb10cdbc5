import json

import pytest

from tests.grader.samples import GOLD, RUBRIC, write_files


@pytest.fixture
def add_scenario(tmp_path):
    """Write a scenario that has no findings unless told otherwise, and return its suite."""

    def add(gold=GOLD, rubric=RUBRIC, question="Is it running hot?", files=None, scenario_id=1):
        own = {"question.txt": question, "groundtruth.txt": gold, **(files or {})}
        if rubric is not None:
            own["groundtruth_eval.json"] = json.dumps(rubric)
        return write_files(tmp_path / f"scenario_{scenario_id}", own).parent

    return add
