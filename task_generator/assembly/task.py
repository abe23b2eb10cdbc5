"""A task as a value: its files, and the digest and version that Harbor knows it by."""

import hashlib
import os
import re
from typing import NamedTuple

from task_generator.assembly.content import Content

# Left by tools. Harbor's digest passes over them, and so does our search for edits.
IGNORED = re.compile(r"(?:\A|/)(?:__pycache__/|(?:\.DS_Store|[^/]*(?:\.pyc|\.sw[po]|~))(?:/|\Z))")

Files = dict[str, Content]


class Task(NamedTuple):
    """`name` is the folder's. `files` go by their path in it."""

    name: str
    version: str
    digest: str
    files: Files


def listing(files: Files) -> str:
    return "".join([f"{path}\0{files[path].sha256}\n" for path in sorted(files)])


def harbor_digest(files: Files) -> str:
    return "sha256:" + hashlib.sha256(os.fsencode(listing(files))).hexdigest()


def version_number(files: Files, settings: str) -> int:
    """One of a version's three numbers. Harbor tests them for difference, not order."""
    digest = hashlib.sha256(os.fsencode(listing(files)) + settings.encode()).digest()
    return int.from_bytes(digest[:6])
