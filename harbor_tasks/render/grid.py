"""A table as lines for a terminal. To fit a width, names and spare columns give way, never a figure."""

import re
import shutil
from collections.abc import Iterator
from itertools import takewhile, zip_longest

import click
from rich.cells import cell_len, chop_cells, set_cell_size

from grader.text.printable import one_line
from harbor_tasks.render.plain_table import Table

SCREEN_LINES = 45
ANY_WIDTH = 100_000
_NARROWEST = 40
_LONGEST_CELL = 500
_ENOUGH_FOR_A_NAME = 20
_LEAST_FOR_A_NAME = 6
_LINES_OF_A_CELL = 2
_WORD = re.compile(r"[^-/_ ]+|[-/_ ]")


def terminal_width(in_a_pipe: int = 100) -> int:
    return max(shutil.get_terminal_size((in_a_pipe, 1)).columns, _NARROWEST)


def show_table(table: Table) -> None:
    click.echo("\n".join(table_lines(table, terminal_width())))


def table_lines(table: Table, width: int) -> list[str]:
    """The title, the table and its note, and then an empty line."""
    columns = [
        [one_line(cell, _LONGEST_CELL) for cell in column]
        for column in zip(table.headers, *table.rows, strict=True)
    ]
    texts, figures = columns[: table.text_columns], columns[table.text_columns :]
    left_out = []
    if _width([*texts, *figures], gap=2) > width:
        left_out = [header for header, *_ in texts[1:] if header in table.spare]
        texts = [column for column in texts if column[0] not in left_out]
        figures = [[_folded(header), *cells] for header, *cells in figures]
    room = width - sum(min(_width([column], 0), _ENOUGH_FOR_A_NAME) + 1 for column in texts)
    left_out += _drop_spare(figures, table.spare, room)
    gap = 2 if _width([*texts, *figures], gap=2) <= width else 1
    room = width - _width(figures, gap) - gap * (len(texts) - (not figures))
    cap = _widest_that_fits(texts, room)
    texts = [[header, *_shortened(cells, cap, is_key=not at)] for at, (header, *cells) in enumerate(texts)]
    note = f"{table.note} No room for: {one_line(', '.join(left_out))}." if left_out else table.note
    return [
        *wrapped(one_line(table.title, _LONGEST_CELL), width, bold=True),
        *map(_marked, _side_by_side(texts, figures, cap, gap)),
        *wrapped(note.strip(), width, dim=True),
        "",
    ]


def wrapped(text: str, width: int, *, bold: bool | None = None, dim: bool | None = None) -> list[str]:
    lines = _lines_of(text, width) if text else []
    return [click.style(line, bold=bold, dim=dim) for line in lines] if bold or dim else lines


def elided(text: str, width: int, head: int) -> str:
    """Keep `head` cells of the start, and as much of the end as fits."""
    if cell_len(text) <= width:
        return text
    return f"{set_cell_size(text, head)}…{set_cell_size(text[::-1], width - head - 1)[::-1]}"


def _lines_of(text: str, width: int) -> list[str]:
    """As `textwrap.wrap`, but in a terminal's cells, of which a character may take two."""
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for space, word in re.findall(r"( *)([^ ]+)", paragraph):
            if cell_len(lines[-1] + space + word) <= width:
                lines[-1] += space + word
            else:
                lines[-1:] = filter(None, [lines[-1], *chop_cells(word, width)])
    return lines


def _side_by_side(texts: list[list[str]], figures: list[list[str]], cap: int, gap: int) -> Iterator[str]:
    """Texts stand left and fold at `cap`, and figures stand right. Headers stand on their last line."""
    columns = [*texts, *figures]
    widths = [min(_width([column], 0), cap) for column in texts] + [_width([column], 0) for column in figures]
    for number, row in enumerate(zip(*columns, strict=True)):
        cells = list(map(_lines_of, row, widths))
        if number == 0:
            cells = [[""] * (max(map(len, cells)) - len(cell)) + cell for cell in cells]
        for parts in zip_longest(*cells, fillvalue=""):
            padded = []
            for at, (part, width) in enumerate(zip(parts, widths, strict=True)):
                space = " " * (width - cell_len(part))
                padded.append(part + space if at < len(texts) else space + part)
            yield (" " * gap).join(padded).rstrip()


def _width(columns: list[list[str]], gap: int) -> int:
    widths = [max(cell_len(line) for cell in column for line in cell.split("\n")) for column in columns]
    return sum(widths) + gap * max(0, len(widths) - 1)


def _folded(header: str) -> str:
    first, space, last = header.rpartition(" ")
    return f"{first}\n{last}" if space else header


def _drop_spare(figures: list[list[str]], spare: tuple[str, ...], room: int) -> list[str]:
    """Take columns out until the rest fit: first the spare ones, then from the right. Give their headers."""
    dropped = []
    while len(figures) > 1 and _width(figures, gap=1) > room:
        headers = [column[0].replace("\n", " ") for column in figures]
        at = next((headers.index(name) for name in spare if name in headers), -1)
        dropped.append(headers[at])
        del figures[at]
    return dropped


def _widest_that_fits(texts: list[list[str]], room: int) -> int:
    """The width to which the longest text columns must be held."""
    widths = sorted(_width([column], 0) for column in texts)
    for at, width in enumerate(widths):
        if width * (len(widths) - at) > room:
            return max(room // (len(widths) - at), _LEAST_FOR_A_NAME)
        room -= width
    return ANY_WIDTH


def _shortened(cells: list[str], width: int, is_key: bool) -> list[str]:
    """Cut where it keeps the cells apart. Those that name rows stay whole, and fold, if no cut does."""
    if all(cell_len(cell) <= width for cell in cells):
        return cells
    if not is_key and any(" " in cell for cell in cells):  # Sentences, which fold.
        return [elided(cell, _LINES_OF_A_CELL * width, width) for cell in cells]
    cells = _without_shared_ends(cells, width)
    heads = [width // 3, *range(width)]
    cut = max(
        ([elided(cell, width, head) for cell in cells] for head in heads), key=lambda one: len(set(one))
    )
    return cells if is_key and len(set(cut)) < len(set(cells)) else cut


def _without_shared_ends(cells: list[str], width: int) -> list[str]:
    """Long names lose the words that they all start with, and if need be those that they all end with."""
    long = {cell: _WORD.findall(cell) for cell in cells if cell_len(cell) > width}
    if len(long) < 2:
        return cells
    start = _shared_start([words[:-1] for words in long.values()])
    end = _shared_start([words[:start:-1] for words in long.values()])
    short = {cell: "…" * bool(start) + "".join(words[start:]) for cell, words in long.items()}
    if end and any(cell_len(name) > width for name in short.values()):
        short = {cell: "…" * bool(start) + "".join(words[start:-end]) + "…" for cell, words in long.items()}
    return [short.get(cell, cell) for cell in cells]


def _shared_start(names: list[list[str]]) -> int:
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*names, strict=False))))


def _marked(line: str) -> str:
    return re.sub(r"! \d\.\d{3}", lambda mark: click.style(mark[0], fg="yellow"), line)
