"""A trial's set-up: all that Harbor records, and that can change what an agent does."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b

import msgspec

from harbor_tasks.sources.jobs.credentials import is_credential, may_be_secret, without_credentials
from harbor_tasks.sources.jobs.harbor_files import TrialConfig, TrialLock
from harbor_tasks.sources.runs import Run, Setting

# Harbor's fields that only say how a trial is scheduled, started, logged or cleaned up.
_NO_EFFECT = {
    *("n_concurrent", "concurrency_group", "model_api_key_name", "override_setup_timeout_sec"),
    *("include_logs", "exclude_logs", "force_build", "delete", "stream", "suppress_override_warnings"),
}
_DEFAULTS = {"type": "docker", "cpu_enforcement_policy": "auto", "memory_enforcement_policy": "auto"}
_OUTPUT_PATH = re.compile(
    r"(?i)(?:^|[._])(?:log|cache|output|trial|job|trajectory|t?e?mp)s?_?(?:dir|path|file)$"
)
_SERVER_NAME = re.compile(r"mcp_servers\.[^.]*")  # A server called `auth` is no credential.
_PATH_NAME = re.compile(r"(?i)(?<!import)_(?:path|dir|file)$")
_PATH = re.compile(r"(?:/|~/|\.\.?/|[A-Za-z]:\\)\S*")
_IN_THE_CONTAINER = re.compile(r"\b(?:env|mcp_servers|mounts)\b")
# Only values this plain are shown, and under a name that may hold anything, only the plainest.
_PLAIN_VALUE = re.compile(r"[A-Za-z_]{1,16}|v?-?[\d.]{1,12}")
_PLAINEST_VALUE = re.compile(r"(?i)true|false|on|off|none|minimal|low|medium|high|\d")
_OPAQUE_NAME = re.compile(r"(?i)header|env(?!ironment\.)|\bargs\b|mcp_servers")

_Fields = dict[str, object]


def configured_run(config: TrialConfig) -> Run:
    """The run of a trial within its job, where each path of the host stands for itself."""
    return _configured_run(_setup_json(config))


def portable_run(config: TrialConfig, lock: TrialLock | None) -> Run:
    """The run of a trial among other jobs. A file of the host counts by its digest, or else by its name."""
    return _run(_setup_json(config), lock, is_portable=True)


def _setup_json(config: TrialConfig) -> bytes:
    instructions = config.extra_instruction_paths, config.extra_instructions
    multiplier = config.agent_timeout_multiplier or config.timeout_multiplier
    return msgspec.json.encode(
        (config.agent, config.user_agent, config.environment, instructions, multiplier)
    )


@lru_cache(maxsize=256)
def _configured_run(setup: bytes) -> Run:
    return _run(setup, None, is_portable=False)


def _run(setup: bytes, lock: TrialLock | None, is_portable: bool) -> Run:
    agent, user_agent, environment, (instruction_paths, instructions), multiplier = msgspec.json.decode(setup)
    fields, user_agent, environment = map(_given, (agent, user_agent, environment))
    model, name, import_path = (fields.pop(key, "") for key in ("model_name", "name", "import_path"))
    files: _Fields = {
        "skills": fields.pop("skills", None),
        "extra_instructions": instruction_paths,
        "environment.extra_docker_compose": environment.pop("extra_docker_compose", None),
    }
    if is_portable:
        files = {key: _file_names(paths) for key, paths in files.items()}
    if instruction_paths or instructions:
        files["extra_instructions"] = files["extra_instructions"] or [], instructions or []
    if lock:
        files |= _digests(lock, user_agent)
    if is_portable and isinstance(mounts := environment.get("mounts"), list):
        environment["mounts"] = [_given(mount) | {"source": None} for mount in mounts]
    kwargs = fields.pop("kwargs", None)
    fields |= {"user_agent": user_agent, "environment": environment, "import_path": name and import_path}
    fields["agent_timeout_multiplier"] = None if multiplier == 1 else multiplier
    settings = [
        *(Setting(key, _digest(repr(value))) for key, value in files.items() if value),
        *_settings("", kwargs, is_portable),
        *_settings("", _given(fields), is_portable),
    ]
    return Run(str(model), str(name or import_path), tuple(sorted(settings)))


def _file_names(paths: object) -> object:
    """A skill may also be an address, which stays whole."""
    if not isinstance(paths, list):
        return paths
    return [_file_name(path) if _PATH.match(path) else path for path in map(str, paths)]


def _file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/"))[-1]


def _given(config: object) -> _Fields:
    """The fields of one of Harbor's configs that can matter, and do not hold their default."""
    if not isinstance(config, dict):
        return {}
    given = {
        name: value
        for name, value in config.items()
        if value not in (None, "", [], {}, _DEFAULTS.get(name))
        and value is not False
        and name not in _NO_EFFECT
    }
    if isinstance(variables := given.get("env"), dict):
        key_name = config.get("model_api_key_name")
        given["env"] = {name: value for name, value in variables.items() if name != key_name}
    if isinstance(hosts := given.get("extra_allowed_hosts"), list):
        given["extra_allowed_hosts"] = sorted(map(str, hosts))
    if isinstance(servers := given.get("mcp_servers"), list):
        given["mcp_servers"] = {str(server.get("name")): server for server in map(_given, servers)}
    return given


def _digests(lock: TrialLock, user_agent: _Fields) -> _Fields:
    """What the lock knows of the host's files. Their paths are taken out of `user_agent`."""
    found: _Fields = {
        "extra_instructions": [file.digest for file in lock.extra_instructions or ()],
        "environment.extra_docker_compose": [file.digest for file in lock.extra_docker_compose or ()],
        **{f"skills.{skill.name}": skill.digest for skill in lock.skills or ()},
    }
    inputs = lock.bridge_inputs or {}
    for name, file in {
        "user_persona_path": lock.user_persona,
        "user_prompt_template_path": lock.user_prompt_template,
        "prompt_path": lock.bridge_prompt,
        **inputs,
    }.items():
        if file:
            _remove(user_agent, name)
            found[f"user_agent.{name}"] = file.digest
    return {name: value for name, value in found.items() if value} | ({"skills": None} if lock.skills else {})


def _remove(fields: object, name: str) -> None:
    if isinstance(fields, dict):
        fields.pop(name, None)
        for child in fields.values():
            _remove(child, name)


def _settings(name: str, value: object, is_portable: bool) -> Iterator[Setting]:
    if isinstance(value, dict):
        for key, child in value.items():
            yield from _settings(f"{name}.{key}" if name else key, child, is_portable)
    elif isinstance(value, list):
        # In a command's arguments, a key follows its flag.
        flags = [item if isinstance(item, str) and item.startswith("-") else "" for item in ["", *value]]
        items = [
            sorted(_settings(name, item, is_portable))
            for flag, item in zip(flags, value, strict=False)
            if "=" in flag or not is_credential(flag, str(item))
        ]
        if any(items) or not value:
            yield Setting(name, _digest(repr(items)))
    elif value is not None and (setting := _setting(name, value, is_portable)):
        yield setting


def _setting(name: str, value: object, is_portable: bool) -> Setting | None:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    text = text.lower() if isinstance(value, bool) else text
    if is_credential(_SERVER_NAME.sub("", name), text) or _OUTPUT_PATH.search(name):
        return None
    if _PATH.fullmatch(text) or _PATH_NAME.search(name):
        by_name = is_portable and not _IN_THE_CONTAINER.search(name)
        return Setting(name, _digest(_file_name(text) if by_name else text))
    plain = _PLAINEST_VALUE if _OPAQUE_NAME.search(name) or may_be_secret(name) else _PLAIN_VALUE
    if plain.fullmatch(text):
        return Setting(name, text, is_shown=True)
    return Setting(name, _digest(without_credentials(text)))


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8).hexdigest()
