"""Keep keys out of a set-up, since a new key makes no new run, and out of its label."""

import re

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SECRET_WORD = re.compile(
    r".*(?:key|token|secret|password|passwd|credential|cookie|signature)|"
    r"keys|secrets|credentials|cookies|authorization|auth|bearer|pass|passphrase|pwd|pat|pin"
)
_FILLERS = ("id", "file", "path", "name", "env", "var", "value")
# Under these, a secret word anywhere in a name tells, as it does for Harbor. Elsewhere, only the last.
_HOLDS_CREDENTIALS = re.compile(r"(?i)(?:env|headers|credentials|secrets|auth)\.")
_MAY_BE_SECRET = re.compile(r"(?i)key|token(?!s)|secret|pass|auth|credential|cookie|signature")
# A well-known kind of key, or a value that Harbor has redacted.
_SECRET_VALUE = re.compile(r"(?:sk-|hf_|gh[pousr]_|Bearer )\S{6,}|.*\*\*\*\*.*|\[REDACTED\]")
_USER_IN_URL = re.compile(r"(?<=://)[^/@\s]*@")
_ASSIGNMENT = re.compile(r"(?<![\w-])([\w-]+)(?:=|: (?:Bearer |Basic )?)[^&\s]*")
_QUANTITY = re.compile(r"-?[\d.]+|true|false")


def is_credential(name: str, value: str) -> bool:
    """True for `api_key` and `AWS_ACCESS_KEY_ID`, but not for `max_tokens` or `token_budget`."""
    words = [word for word in map(str.lower, _WORDS.findall(name)) if word not in _FILLERS]
    telling = words if _HOLDS_CREDENTIALS.search(name) and not _QUANTITY.fullmatch(value) else words[-1:]
    return any(map(_SECRET_WORD.fullmatch, telling)) or _SECRET_VALUE.fullmatch(value) is not None


def may_be_secret(name: str) -> bool:
    return _MAY_BE_SECRET.search(name) is not None


def without_credentials(value: str) -> str:
    """A URL or an argument, less its `user:password@` and any `token=...`. Prose stays whole."""
    if value.count(" ") > 2:
        return value
    return _ASSIGNMENT.sub(
        lambda match: "" if is_credential(match[1], "") else match[0], _USER_IN_URL.sub("", value)
    )
