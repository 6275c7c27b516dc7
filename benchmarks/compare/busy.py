"""The slowest searches while a bulk load runs."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.compare.crowd import bodies, pour
from benchmarks.compare.report import Report, at_most
from benchmarks.compare.subject import holding
from benchmarks.datasets import Corpus


def measure(conversations: Sequence[Corpus], size: int, report: Report) -> None:
    memories = list(islice(bodies(conversations), size + size // 2))
    held, more = memories[:size], memories[size:]
    questions = [question.text for corpus in conversations for question in corpus.questions]
    with TemporaryDirectory() as folder, holding(held, Path(folder)) as subject:
        idle = median(map(subject.search_ms, questions))
        with ProcessPoolExecutor(1, get_context("fork")) as loader:
            loading = loader.submit(pour, subject.api.url, subject.api.key, more)
            times, asking = [], cycle(questions)
            while not loading.done():
                times.append(subject.search_ms(next(asking)))
    p99, rate = quantiles(times, n=100)[-1], len(more) / loading.result()
    what = f"p99 beside a load of {rate:.0f} a second ({p99:.0f} ms) over the idle median ({idle:.1f} ms)"
    report.figures("busy", [at_most(what, 5, p99 / idle)])
