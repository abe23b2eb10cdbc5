"""What `verify` must know of a Dockerfile, and the one thing that it adds."""

import re
from dataclasses import dataclass
from pathlib import Path

from grader.errors import InputError
from grader.text.files import read_text

_COMMENT = re.compile(r"^[ \t]*(#.*)?\n", re.M)
_CONTINUATION = re.compile(r"\\[ \t]*\n")
_STAGE = re.compile(r"^[ \t]*FROM[ \t].*", re.I | re.M)
_SOURCE = re.compile(r"^[ \t]*(?:FROM\s+|COPY\s+(?:--\S+\s+)*?--from=)(\S+)(?:\s+AS\s+(\S+))?", re.I | re.M)


@dataclass(frozen=True)
class Dockerfile:
    """`text` has one instruction a line. A build would pull any of `base_images` that the engine lacked."""

    path: Path
    text: str
    base_images: frozenset[str]

    def labelled(self, labels: str) -> str:
        """Each stage starts with `labels`, which its every layer and container then inherits."""
        return _STAGE.sub(rf"\g<0>\nLABEL {labels}", self.text)


def read_dockerfile(path: Path) -> Dockerfile:
    text = _CONTINUATION.sub("", _COMMENT.sub("", read_text(str(path)) + "\n"))
    images: set[str] = set()
    stages = {"scratch"}
    for image, stage in _SOURCE.findall(text):
        if not re.fullmatch(r"\w[\w.:/@-]*", image):
            raise InputError(f"{path}: cannot tell which image {image} needs. Name the image outright.")
        if image.lower() not in stages and not image.isdigit():
            images.add(image)
        stages.add(stage.lower())
    return Dockerfile(path, text, frozenset(images))
