"""From the command's arguments to the files and URLs that they stand for."""

import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.importing.exports import HEAD_BYTES, MAX_EXPORT_BYTES, may_be_export
from counterfoil.entrypoints.cli.importing.report import Skip

MAX_DOCUMENT_BYTES = 5 * 1024 * 1024

_URL = re.compile(r"[a-z][a-z0-9+.-]+://", re.IGNORECASE)
_CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Url:
    name: str


@dataclass(frozen=True)
class File:
    name: str
    """As it is shown and stored: from the folder that was named down, and never the whole path."""
    path: Path | None
    """None for standard input."""

    def read(self) -> bytes:
        """Reads one byte past the limit at most."""
        try:
            with self.path.open("rb") if self.path else sys.stdin.buffer as file:
                head = file.read(HEAD_BYTES)
                limit = MAX_EXPORT_BYTES if may_be_export(head) else MAX_DOCUMENT_BYTES
                too_large = self.path is not None and self.path.stat().st_size > limit
                data = head if too_large else head + file.read(limit + 1 - len(head))
        except OSError as error:
            raise Failed("unreadable_file", f"It cannot be read: {error.strerror}.") from None
        if too_large or len(data) > limit:
            raise Failed("content_too_large", f"The file is over {limit // 2**20} MiB. Split it into parts.")
        return data


Source = Url | File | Skip


def find_sources(places: list[str]) -> list[Source]:
    """A place that does not exist stops the import before it has begun."""
    sources: list[Source] = []
    for place in places:
        path = Path(os.path.expanduser(place))  # noqa: PTH111 (Path's own raises for a name like ~$notes.docx)
        if place == "-":
            sources.append(File("standard input", None))
        elif _URL.match(place):
            sources.append(Url(place))
        elif not (place and os.path.exists(path)):  # noqa: PTH110 (Path's own raises where it may not look)
            message = f"There is no file or folder {place!r}. A URL must begin with https:// or http://."
            raise Failed("no_such_file", message, Exit.NOT_FOUND)
        elif path.is_dir():
            sources += _inside(path, _storable(path.resolve().name))
        else:
            sources.append(File(_storable(path.name), path))
    return sources or [Skip(place, "no_files", "The folder is empty.") for place in places]


def _inside(folder: Path, name: str) -> Iterator[Source]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Skip(name, "unreadable_file", f"It cannot be read: {error.strerror}.")
        return
    for entry in entries:
        its_name = f"{name}/{_storable(entry.name)}"
        if entry.name.startswith((".", "~$")) or entry.name in _CLUTTER:
            yield Skip(its_name, "hidden", "Hidden or made by a tool. Name it to import it.", on_purpose=True)
        elif entry.is_dir(follow_symlinks=False):
            yield from _inside(Path(entry), its_name)
        elif entry.is_file(follow_symlinks=False):
            yield File(its_name, Path(entry))
        else:
            # A link may lead out of the folder, to what its owner never meant to share.
            yield Skip(its_name, "not_a_file", "A link or a special file. Name it to import it.", on_purpose=True)


def _storable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")
