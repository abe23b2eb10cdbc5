"""Edit a `dataset.toml` that users have added to, and keep its layout and comments."""

import tomlkit
from tomlkit.items import AoT, Array, Table, Whitespace


def edited(text: str, name: str, digests: dict[str, str], dropped: set[str]) -> str:
    """`text` with this name, these tasks' digests, and no entry for the `dropped` tasks."""
    document = tomlkit.parse(text if text.endswith("\n") else text + "\n")
    dataset: Table = document.setdefault("dataset", tomlkit.table())
    if dataset.get("name") != name:
        dataset["name"] = name
    entries: AoT | Array = document.setdefault("tasks", tomlkit.aot())
    listed = {str(entry["name"]) for entry in entries}
    entries.extend({"name": task, "digest": digest} for task, digest in digests.items() if task not in listed)
    for entry in entries:
        if (digest := digests.get(entry["name"])) and entry.get("digest") != digest:
            entry["digest"] = digest
    if isinstance(entries, AoT):
        _rescue_comments(entries, dropped)
    for index in reversed(range(len(entries))):
        if entries[index]["name"] in dropped:
            del entries[index]
    return tomlkit.dumps(document)


def _rescue_comments(entries: AoT, dropped: set[str]) -> None:
    """Move dropped entries' comments to the next that stays. To tomlkit, one above it is not its own."""
    comments: list[str] = []
    for entry in entries.body:
        if entry["name"] in dropped:
            items = [entry, *[item for _, item in entry.value.body if not isinstance(item, Whitespace)]]
            comments += [item.trivia.comment for item in items if item.trivia.comment]
        else:
            entry.trivia.indent += "".join(f"{comment}\n" for comment in comments)
            comments, last = [], entry
    for comment in comments:
        last.add(tomlkit.comment(comment.removeprefix("#").strip()))
