import json

import pytest

from grader import grade, load_scenario
from harbor_tasks.suggest import suggest
from tests.grader.samples import write_scenario


@pytest.fixture
def suggestions_for(tmp_path):
    """Suggest for one scenario. A text is an answer under the right key; an object is a whole answer."""

    def run(concepts, *answers, question="Tell me.", mode="response", gold="As follows.", rule="recall"):
        rubric = {"required_terms": concepts}
        folder = write_scenario(tmp_path / "scenario_1", json.dumps({mode: gold}), rubric, question)
        scenario = load_scenario(folder)
        texts = [json.dumps({mode: answer} if isinstance(answer, str) else answer) for answer in answers]
        return suggest((scenario, grade(scenario, text, rule)) for text in texts)

    return run
