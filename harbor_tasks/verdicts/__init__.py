"""People's verdicts on answers: how they are stored and sampled, and the pass rate that they give."""
