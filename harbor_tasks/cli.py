"""The `harbor-tasks` command group, and the one place where errors become exit statuses."""

import atexit
import gc
import importlib
import signal
from typing import Any, NoReturn

import click

from grader.errors import InputError
from grader.text.printable import printable

COMMANDS = (
    "demo",
    "import",
    "export",
    "generate",
    "check",
    "verify",
    "grade",
    "inspect",
    "rescore",
    "review",
    "suggest",
)
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Commands(click.Group):
    """Loads `harbor_tasks.commands.<name>.command` when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"harbor_tasks.commands.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        former_handler = signal.signal(signal.SIGTERM, _exit_in_good_order)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except InputError as error:
            raise click.ClickException(printable(str(error))) from error
        except OSError as error:
            message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(printable(message)) from error
        finally:
            signal.signal(signal.SIGTERM, former_handler)


def _exit_in_good_order(number: int, _frame: object) -> NoReturn:
    """As an exception, SIGTERM lets each command remove its temporary files and containers."""
    # `timeout` sends it twice, and the second must not cut the cleaning short.
    signal.signal(number, signal.SIG_IGN)
    raise SystemExit(128 + number)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="harbor-tasks")
def main() -> None:
    """Turn benchmark scenarios into Harbor tasks, and trust their rewards."""
    # We make few cycles, so searching for them is mostly waste: a twentieth of a long command as it runs,
    # and a sixth of a short one as it exits.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
