"""Shows how far a rebuild of the index has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def indexing_progress(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as progress:
        bar = progress.add_task("Indexing", total=total)
        yield lambda done: progress.update(bar, completed=min(done, total))
        progress.update(bar, completed=total)
