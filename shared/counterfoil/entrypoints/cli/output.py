"""Print results and notes. Text from the server or a file is escaped, so it cannot drive the terminal."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from typing import Any

import typer

Json = dict[str, Any]

# Control characters but tab and line feed, the overrides of text direction, and what UTF-8 cannot hold.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_controls(text: str) -> str:
    """Escape the characters that a terminal would act on."""
    lines = text.replace("\r\n", "\n").replace("\f", "\n")
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), lines)


def one_line(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    return " ".join(escape_controls(value if isinstance(value, str) else to_json(value)).split())


def to_json(value: object) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def print_json(value: object) -> None:
    typer.echo(to_json(value).encode())


def print_text(text: str = "", *, bold: bool = False, dim: bool = False) -> None:
    encoding = sys.stdout.encoding
    shown = escape_controls(text).encode(encoding, "backslashreplace").decode(encoding)
    typer.secho(shown, bold=bold or None, dim=dim or None)


def print_note(text: str) -> None:
    """Print one line on standard error, so that it stays out of a pipe."""
    print(one_line(text), file=sys.stderr)


def show(response: object, as_json: bool, text: str) -> None:
    """Print the response with `--json`, and otherwise the text."""
    if as_json:
        print_json(response)
    else:
        print_text(text)


def show_fields(response: Mapping[str, Any], *left_out: str) -> None:
    """Print each field that has a value, one to a line."""
    shown = {name: value for name, value in response.items() if name not in left_out and value not in (None, {}, [])}
    width = max(map(len, shown), default=0)
    for name, value in shown.items():
        print_text(f"{name:{width}}  {one_line(value)}")


def show_rows(rows: Iterable[Mapping[str, Any]], as_json: bool, *columns: str) -> None:
    """Print rows as JSON, as a table on a terminal, or as tab-separated lines in a pipe."""
    listed = list(rows)
    if as_json:
        print_json({"data": listed})
    elif not listed:
        print_note("There are none.")
    elif sys.stdout.isatty():
        _print_table(listed, columns)
    else:
        for row in listed:
            print_text("\t".join(one_line(row[column]) for column in columns))


def _print_table(rows: list[Mapping[str, Any]], columns: tuple[str, ...]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    # The first column is the id, which has to stay whole to be copied.
    headings = [Column(name.removesuffix("_at"), no_wrap=name == columns[0], overflow="fold") for name in columns]
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(_cell(name, row[name])) for name in columns))
    Console().print(table)


def _cell(name: str, value: object) -> str:
    return one_line(value)[:16].replace("T", " ") if name.endswith("_at") else one_line(value)
