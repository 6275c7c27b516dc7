"""Show the progress of slow work on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def print_status(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@contextmanager
def indexing_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Show a progress bar, and yield the function that reports how many memories are done."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        bar = progress.add_task("Indexing", total=total)
        yield lambda done: progress.update(bar, completed=min(done, total))
        progress.update(bar, completed=total)
