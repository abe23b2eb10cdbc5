"""Score an agent's final answer against a scenario. Standard library only, Python 3.9+.

A copy of this package runs in every verifier with no cached bytecode, so start-up is most of its
time: modules that only some answers need are imported where they are used.
"""

from grader.errors import ScenarioError
from grader.grades import Grade
from grader.grading import grade
from grader.methods.protocol import Scenario
from grader.scenario import load_scenario

__all__ = ["Grade", "Scenario", "ScenarioError", "grade", "load_scenario"]
