"""Put saved answers into an Inspect log, for `inspect score` to score. Runs in the peers' environment."""

import sys
from importlib import import_module
from typing import Any


def write_log(samples: str, logs: str) -> None:
    inspect_ai, dataset, scorer, solver = (
        import_module(f"inspect_ai{part}") for part in ("", ".dataset", ".scorer", ".solver")
    )

    async def replay(state: Any, _generate: object) -> Any:
        state.output.completion = state.metadata["answer"]
        return state

    task = inspect_ai.Task(
        dataset.json_dataset(samples), solver=solver.solver(lambda: replay)(), scorer=scorer.includes()
    )
    (log,) = inspect_ai.eval(task, model="mockllm/model", log_dir=logs)
    if log.status != "success":
        sys.exit(str(log.error))


if __name__ == "__main__":
    write_log(*sys.argv[1:])
