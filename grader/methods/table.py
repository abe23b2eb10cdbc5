"""The scoring methods, by the `scoring_method` that asks for them in `scenario_meta.json`.

Of several under one name, the first that claims a scenario scores it. A task names its own method and
does not carry this table, so a new line here changes no task.
"""

METHODS = {
    "static_json": [
        "grader.methods.car.CarScenario",
        "grader.methods.by_key.ByKeyScenario",
        "grader.methods.relative.RelativeScenario",
        "grader.methods.structured.StructuredScenario",
    ],
    "fmea": ["grader.methods.fmea.FailureModesScenario", "grader.methods.fmea.FactsScenario"],
    "fcc": ["grader.methods.fcc.NumbersScenario", "grader.methods.fcc.CodesScenario"],
}
