"""What a web page or a chat leaves in pasted text, which YAML and TOML parsers report as something else."""

import re

_FIXES = (
    (re.compile("^(?:```|~~~)", re.MULTILINE), "Remove the code fence on line {}."),
    (re.compile("[\u00a0\u202f]"), "Line {} has a no-break space: type a plain one."),
)


def pasting_fix(text: str) -> str | None:
    for pattern, fix in _FIXES:
        if found := pattern.search(text):
            return fix.format(text.count("\n", 0, found.start()) + 1)
    return None
