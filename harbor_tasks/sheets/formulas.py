"""Keep a spreadsheet from running a CSV cell as a formula."""

import unicodedata

_FORMULA_STARTS = "=+-@＝＋－＠"
_UNSEEN = ("Cc", "Cf", "Mn", "Zl", "Zp", "Zs")  # Unicode's categories of controls, marks and spaces.


def escape_formula(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet could run: `=1+1` becomes `'=1+1`."""
    return f"'{cell}" if _needs_apostrophe(cell) else cell


def unescape_formula(cell: str) -> str:
    """Undo `escape_formula`. An apostrophe that it would not have added, as in `'tis`, stays."""
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell[1:]) else cell


def _needs_apostrophe(cell: str) -> bool:
    if cell.startswith(("'", "\t", "\r")):
        return True
    for character in cell:
        if unicodedata.category(character) not in _UNSEEN:
            return character in _FORMULA_STARTS
    return False
