"""The names, in a trial's artifacts folder, that the instruction, the collect hook and the grader share."""

ANSWER_FILE = "answer.json"
COLLECTED_LOGS = "agent-logs"
# Written last, so it proves that the copy of the agent's logs is whole.
COLLECTED_MARKER = ".collected"
