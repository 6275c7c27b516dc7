"""Deletes an upload that nobody imported."""

from collections.abc import Sequence

from counterfoil.imports.uploads import UploadRecord, blob_of
from counterfoil.services import Services
from counterfoil.storage.items import Delete
from counterfoil.storage.tasks import Task
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers import Worker


def run(services: Services, tasks: Sequence[Task]) -> None:
    for task in tasks:
        upload = (task.workspace_id, task.subject["upload_id"])
        services.blobs.delete(blob_of(*upload))
        commit_groups(services.table, [[Delete(UploadRecord.key_for(*upload)), task.finish()]])


WORKER = Worker(run)
