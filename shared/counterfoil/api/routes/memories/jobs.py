"""Ingest jobs."""

from counterfoil.access.permissions import Permission
from counterfoil.api.routing import Routes
from counterfoil.api.visits import Call
from counterfoil.ingest import tracking
from counterfoil.memories.fields import InScope

routes = Routes("Ingest")


@routes.declare("GET", "/v1/ingest", Permission.READ)
def list_jobs(call: Call, query: tracking.JobQuery) -> tracking.JobList:
    """List ingest jobs, newest first."""
    return tracking.list_jobs(call.services, call.caller, query)


@routes.declare("GET", "/v1/ingest/{job_id}", Permission.READ)
def get_job(call: Call, job_id: str, query: InScope) -> tracking.IngestJob:
    """Get an ingest job.

    Ask again after `poll_after_ms`, until it is `terminal`.
    """
    return tracking.get_job(call.services, call.caller, job_id, query.scope)


@routes.declare("POST", "/v1/ingest/{job_id}/retry", Permission.WRITE, statuses=(202,))
def retry_job(call: Call, job_id: str, query: InScope) -> tracking.IngestJob:
    """Queue a job again.

    For one that has failed, has stalled, or has stood still for 15 minutes. Any other answers 409 `job_not_retryable`.
    """
    return tracking.retry_job(call.services, call.caller, job_id, query.scope)
