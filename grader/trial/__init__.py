"""Where a trial keeps its final answer: the answer file, a run record or the trajectory."""
