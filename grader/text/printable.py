"""Keep untrusted text from steering a terminal."""

_UNSAFE = (*range(0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in _UNSAFE if chr(code) not in "\n\t"}


def printable(text: str) -> str:
    """Spell out control characters, direction overrides and lone surrogates. Line feeds and tabs stay."""
    if text.isprintable():
        return text
    return text.replace("\r\n", "\n").translate(_ESCAPES).encode("utf-8", "backslashreplace").decode()


def one_line(text: str, width: int = 120) -> str:
    """Make `text` printable on a single line, cut to about `width` characters."""
    line = " ".join(text[: width * 4].split())
    return printable(line if len(line) <= width else line[: width - 3] + "...")
