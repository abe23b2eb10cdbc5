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
_MAY_BE_SECRET = re.compile(r"(?i)key|token(?!s)|secret|pass|auth|credential|cookie|signature|login")
# In these phrases a secret word has another sense: a model's tokens, or a way to sort or to log in.
_OTHER_SENSE = re.compile(
    r"\b(?:(?:max|min|stop|eos|bos|pad|end|new|input|output|thinking|reasoning) tokens?|sort key|"
    r"(?:tokens?|auth) (?:budget|limit|count|mode|method|type))\b"
)
_KNOWN_KEY = re.compile(r"(?:sk-|hf_|gh[pousr]_|Bearer )\S{6,}")
_REDACTED = re.compile(r"\S*\*\*\*\*\S*|\[REDACTED\]")
_USER_IN_URL = re.compile(r"(?<=://)[^/@\s]*@")
_ASSIGNMENT = re.compile(r"(?<![\w-])([\w-]+)(?:=|: (?:Bearer |Basic )?)[^&\s]*")
_QUANTITY = re.compile(r"-?[\d.]+")


def is_credential(name: str, value: str) -> bool:
    """True for `api_key` and `AWS_ACCESS_KEY_ID`, but not for `stop_token`, `TOKEN_BUDGET` or a switch."""
    if value.lower() in ("true", "false"):
        return False
    phrase, other_senses = _OTHER_SENSE.subn("setting", " ".join(_WORDS.findall(name)).lower())
    # Harbor redacts by name, so it hides `TOKEN_BUDGET` too.
    if _KNOWN_KEY.fullmatch(value) or (_REDACTED.fullmatch(value) and not other_senses):
        return True
    words = [word for word in phrase.split() if word not in _FILLERS]
    telling = words if _HOLDS_CREDENTIALS.search(name) and not _QUANTITY.fullmatch(value) else words[-1:]
    return any(map(_SECRET_WORD.fullmatch, telling))


def may_be_secret(name: str) -> bool:
    return _MAY_BE_SECRET.search(name) is not None


def without_credentials(value: str) -> str:
    """A URL or an argument, less its `user:password@` and any `token=...`. Prose stays whole."""
    if value.count(" ") > 2:
        return value
    return _ASSIGNMENT.sub(
        lambda match: "" if is_credential(match[1], "") else match[0], _USER_IN_URL.sub("", value)
    )
