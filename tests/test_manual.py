"""The README, the changelog and docs/ link only to what exists, and name only options that exist."""

import re
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from harbor_tasks.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = ["README.md", "CHANGELOG.md", *sorted(f"docs/{page.name}" for page in ROOT.glob("docs/*.md"))]
INSPECT_AI = "inspect eval"  # Another program, with the name of one of our commands.
OPTION = re.compile(r"(?<!\S)--[a-z][a-z-]*")


def options_of(name):
    command = main.get_command(click.Context(main), name)
    return {"--help"} | {flag for option in command.params for flag in option.opts + option.secondary_opts}


def tokens_of(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for token in tokens_of(page):
        link = token.attrGet("href") or token.attrGet("src")
        if link and "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                yield link


def unknown_options(page):
    """An option after a command's name must be that command's. One that stands alone may be any command's."""
    code = [token.content for token in tokens_of(page) if token.type in ("fence", "code_inline")]
    for line in re.split(r"\n|&&| \| ", "\n".join(code).replace("\\\n", " ")):
        words = line.replace("[", " ").strip().removeprefix("harbor-tasks ")
        first = words.partition(" ")[0]
        if (first in COMMANDS or OPTION.match(first)) and not words.startswith(INSPECT_AI):
            known = set().union(*map(options_of, [first] if first in COMMANDS else COMMANDS))
            yield from (option for option in OPTION.findall(words) if option not in known)


@pytest.mark.parametrize("faults", [broken_links, unknown_options])
@pytest.mark.parametrize("page", PAGES)
def test_page_names_only_what_exists(page, faults):
    assert list(faults(ROOT / page)) == []


@pytest.mark.parametrize(
    ("text", "faults"),
    [
        ("## `--full` b's\n[a](#--full-bs) [b](page.md#--full-bs) [c](https://example.com)", []),
        ("[a](gone.md) ![b](gone.png) [c](#gone)", ["gone.md", "gone.png", "#gone"]),
        ("`--strict`, `check --strict` and `harbor run --diff`", []),
        ("`--gone` and `generate --strict`", ["--gone", "--strict"]),
        ("```sh\necho | harbor-tasks grade X \\\n  [--gone]\n```", ["--gone"]),
    ],
)
def test_faults_are_found(tmp_path, text, faults):
    page = tmp_path / "page.md"
    page.write_text(text)
    assert [*broken_links(page), *unknown_options(page)] == faults
