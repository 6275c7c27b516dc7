"""Waiting for ingest jobs, in few enough calls to stay inside the rate limit."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from counterfoil.entrypoints.cli.client import Json
from counterfoil.entrypoints.cli.client.failures import Failed

if TYPE_CHECKING:
    from counterfoil.entrypoints.cli.client.connection import Connection


_PROBES = 10


def wait_for_job(api: "Connection", job_id: str) -> Json:
    """Returns the job once it has ended or stalled."""
    while (job := api.get(f"/v1/ingest/{job_id}"))["poll_after_ms"] is not None:
        api.pause(job["poll_after_ms"] / 1000)
    return job


def wait_for_jobs(api: "Connection", job_ids: Sequence[str], reached: Callable[[int], object]) -> dict[str, str]:
    """Takes them oldest first, and returns what went wrong with those that are not searchable."""
    ended: dict[str, str | None] = {}

    def wait(job_id: str) -> None:
        try:
            ended[job_id] = fault_in(wait_for_job(api, job_id))
        except Failed as failure:
            if failure.status != 404:
                raise
            ended[job_id] = "It was erased or moved before it was searchable."

    # Jobs end roughly in order, so a few of them tell how far the rest are.
    for place in reversed(range(len(job_ids), 0, -max(1, len(job_ids) // _PROBES))):
        wait(job_ids[place - 1])
        reached(place)
    # The list then answers for a hundred in one call. It is read only while that is cheaper than asking for each.
    if unseen := set(job_ids) - ended.keys():
        for count, page in enumerate(api.pages("/v1/ingest", limit=100), 1):
            ours = [job for job in page["data"] if job["job_id"] in unseen]
            ended |= {job["job_id"]: fault_in(job) for job in ours if job["terminal"]}
            unseen -= {job["job_id"] for job in ours}
            if not unseen or count > len(unseen) + len(job_ids) // 100:
                break
    for job_id in job_ids:
        if job_id not in ended:
            wait(job_id)
    return {job_id: fault for job_id, fault in ended.items() if fault}


def fault_in(job: Json) -> str | None:
    if job["stage"] == "done":
        return None
    cause = "has stalled" if job["stalled"] else f"failed ({job['failure_reason']})"
    return f"It is stored, but its job {cause}. Run `counterfoil jobs retry {job['job_id']}`."
