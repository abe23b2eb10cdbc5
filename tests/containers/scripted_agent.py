"""An agent that runs one shell script. Harbor imports this, in its own environment."""

from harbor.agents.base import BaseAgent


class Scripted(BaseAgent):
    def __init__(self, *args, script, **kwargs):
        super().__init__(*args, **kwargs)
        self._script = script

    @staticmethod
    def name():
        return "scripted"

    def version(self):
        return "1"

    async def setup(self, environment):
        pass

    async def run(self, instruction, environment, context):
        result = await environment.exec(f"set -e\n{self._script}", env={"INSTRUCTION": instruction})
        output = (result.stdout or "") + (result.stderr or "")
        if result.return_code:
            raise RuntimeError(f"The script ended with status {result.return_code}: {output}")
        context.metadata = {"output": output}
