"""Faults in what a user gave us. Each message names the file, the field and the fix."""


class InputError(Exception):
    """The base of every error that is shown to the user without a traceback."""


class ScenarioError(InputError):
    """A scenario that cannot be scored."""


class UnsupportedScenarioError(ScenarioError):
    """A sound scenario that needs a scorer we do not have."""
