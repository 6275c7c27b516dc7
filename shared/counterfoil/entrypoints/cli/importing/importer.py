"""Sends each source, waits for the jobs, and keeps the report."""

import base64
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from counterfoil.domain.ids import digest
from counterfoil.entrypoints.cli.client import Json
from counterfoil.entrypoints.cli.client.connection import Connection
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.waiting import wait_for_jobs
from counterfoil.entrypoints.cli.importing.exports import FORMAT, Row, rows_in, unless_expired
from counterfoil.entrypoints.cli.importing.report import Report, Skip
from counterfoil.entrypoints.cli.importing.sources import File, Source, Url

# Lambda takes 6 MB, and base64 adds a third.
MAX_INLINE_BYTES = 3 * 1024 * 1024
_BATCH_ROWS = 100

Named = tuple[str, Json]


@dataclass(frozen=True)
class Placement:
    namespace: str | None
    scope: str | None
    metadata: Json
    replace: bool

    def of_document(self, field: str, name: str) -> Json:
        key = f"import:{digest(name)}" if self.replace else None
        metadata = {field: name} | self.metadata
        return {"namespace": self.namespace, "scope": self.scope, "metadata": metadata, "semantic_key": key}

    def of_row(self, row: Json) -> Json:
        """A row keeps its own scope, since one given for all would mix end users up."""
        own = row.get("metadata") or {}
        metadata = self.metadata | own if isinstance(own, dict) else own
        return row | {"scope": row.get("scope") or self.scope, "metadata": metadata}


class Importer:
    def __init__(self, api: Connection, placement: Placement, *, as_documents: bool) -> None:
        self._api, self._placement, self._as_documents = api, placement, as_documents
        self._report = Report()
        self._unfinished: dict[str, str] = {}
        console = Console(stderr=True)
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self._progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._sending = self._progress.add_task("Sending")

    def run(self, sources: Sequence[Source], *, wait: bool) -> Report:
        self._total = len(sources)
        self._progress.update(self._sending, total=self._total)
        try:
            with self._progress:
                for source in sources:
                    self._take(source)
                    self._progress.advance(self._sending)
                if wait:
                    self._wait()
        except Failed as failure:
            self._report.stopped_by = failure
        return self._report

    def _take(self, source: Source) -> None:
        if isinstance(source, Skip):
            self._report.skipped.append(source)
            return
        try:
            if isinstance(source, Url):
                body = {"kind": "url", "url": source.name} | self._placement.of_document("url", source.name)
                self._count(source.name, self._api.post("/v1/ingest", body))
                return
            data = source.read()
            if self._as_documents or (rows := rows_in(data, source.name)) is None:
                self._count(source.name, self._send_document(source, data))
            else:
                self._send_rows(source.name, rows)
        except Failed as failure:
            self._skip(source.name, failure)

    def _send_document(self, file: File, data: bytes) -> Json:
        body = {"kind": "file", "filename": file.name} | self._placement.of_document("filename", file.name)
        if len(data) <= MAX_INLINE_BYTES:
            return self._api.post("/v1/ingest", body | {"data_base64": base64.b64encode(data).decode()})
        ticket = self._api.post("/v1/uploads", {"filename": file.name, "size": len(data)})
        self._api.upload(ticket, data)
        return self._api.post("/v1/ingest", body | {"upload_id": ticket["upload_id"]})

    def _send_rows(self, name: str, rows: Sequence[Row]) -> None:
        if not rows:
            raise Failed("not_live", "The export holds no memories.")
        self._total += len(rows)
        self._progress.update(self._sending, total=self._total)
        for batch in self._batches(name, rows):
            self._send_batch(batch)
            self._progress.advance(self._sending, len(batch))

    def _batches(self, name: str, rows: Sequence[Row]) -> Iterator[list[Named]]:
        batch: list[Named] = []
        room = MAX_INLINE_BYTES
        for number, given in enumerate(map(unless_expired, rows), 1):
            its_name = f"{name}, memory {number}"
            try:
                if isinstance(given, Failed):
                    raise given
                size = _size_of(row := self._placement.of_row(given))
            except Failed as failure:
                self._skip(its_name, failure)
                self._progress.advance(self._sending)
                continue
            if batch and (size > room or len(batch) == _BATCH_ROWS):
                yield batch
                batch, room = [], MAX_INLINE_BYTES
            batch.append((its_name, row))
            room -= size
        if batch:
            yield batch

    def _send_batch(self, batch: list[Named]) -> None:
        page = {"format": FORMAT, "namespace": self._placement.namespace, "data": [row for _, row in batch]}
        try:
            answers = self._api.post("/v1/memories/import", page)["data"]
        except Failed as failure:
            if failure.details.get("batch_too_large") and (allowed := failure.details["limit"]) < len(batch):
                for start in range(0, len(batch), allowed):
                    self._send_batch(batch[start : start + allowed])
            else:
                for name, _ in batch:
                    self._skip(name, failure)
            return
        for (name, _), answer in zip(batch, answers, strict=True):
            self._count(name, answer)

    def _count(self, name: str, answer: Json) -> None:
        if error := answer.get("error"):
            self._report.skipped.append(Skip(name, error["code"], error["message"]))
            return
        self._report.duplicates += answer["duplicate"]
        self._report.imported += not answer["duplicate"]
        if answer["stage"] == "failed" and answer["job_id"] not in self._unfinished:
            self._api.post(f"/v1/ingest/{answer['job_id']}/retry")
        if answer["stage"] != "done":
            self._unfinished.setdefault(answer["job_id"], name)

    def _skip(self, name: str, failure: Failed) -> None:
        if _concerns_everything(failure):
            raise failure
        self._report.skipped.append(Skip(name, failure.code, failure.message, on_purpose=failure.code == "not_live"))

    def _wait(self) -> None:
        bar = self._progress.add_task("Making it searchable", total=len(self._unfinished))
        faults = wait_for_jobs(
            self._api, list(self._unfinished), lambda done: self._progress.update(bar, completed=done)
        )
        self._report.skipped += [Skip(self._unfinished[job], "ingest_failed", fault) for job, fault in faults.items()]


def _concerns_everything(failure: Failed) -> bool:
    """A bad key, a full plan, a wrong namespace, a pause or an outage. A fault or a rule may be about one file."""
    if failure.status in (500, 504) or failure.code == "write_denied":
        return False
    return failure.status in (402, 423) or failure.exit_code in (Exit.NOT_ALLOWED, Exit.NOT_FOUND, Exit.UNAVAILABLE)


def _size_of(row: Json) -> int:
    """Also finds what would make the API refuse the row's whole batch."""
    try:
        size = len(json.dumps(row, ensure_ascii=False, allow_nan=False).encode())
    except (ValueError, RecursionError):
        raise Failed(
            "invalid_request", "It holds NaN, Infinity or half of a Unicode pair, which JSON cannot."
        ) from None
    return size
