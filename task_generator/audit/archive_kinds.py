"""Tell an archive by its first bytes, whatever its name. Unlike `archives`, this is quick to import."""

import re

from grader.errors import InputError

HEAD_SIZE = 512
_SIGNATURES = re.compile(
    rb"(?P<zip>PK\x03\x04)|(?P<gzip>\x1f\x8b\x08)|(?P<bzip2>BZh[1-9]1AY&SY)|(?P<xz>\xfd7zXZ\x00)"
    rb"|(?P<tar>.{257}ustar(?:\x00|  \x00))",
    re.DOTALL,
)


class ArchiveError(InputError):
    """An archive that cannot be read to its end. The message is the reason alone."""


def archive_kind(head: bytes) -> str | None:
    """`zip`, `tar`, `gzip`, `bzip2` or `xz`, from the first `HEAD_SIZE` bytes of a file."""
    found = _SIGNATURES.match(head)
    return found.lastgroup if found else None
