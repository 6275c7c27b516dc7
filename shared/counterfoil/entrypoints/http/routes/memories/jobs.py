"""Ingest jobs."""

from counterfoil.domain.drafts import ScopeQuery
from counterfoil.domain.principal import Permission
from counterfoil.entrypoints.http.routing import Router
from counterfoil.features.context import RequestContext
from counterfoil.features.ingest import jobs

routes = Router("Ingest")


@routes.declare("GET", "/v1/ingest", Permission.READ)
def list_jobs(ctx: RequestContext, query: jobs.JobQuery) -> jobs.JobList:
    """List ingest jobs, newest first."""
    return jobs.list_jobs(ctx, query)


@routes.declare("GET", "/v1/ingest/{job_id}", Permission.READ)
def get_job(ctx: RequestContext, job_id: str, query: ScopeQuery) -> jobs.IngestJob:
    """Get an ingest job.

    Ask again after `poll_after_ms`, until it is `terminal`.
    """
    return jobs.get_job(ctx, job_id, query.scope)


@routes.declare("POST", "/v1/ingest/{job_id}/retry", Permission.WRITE, statuses=(202,))
def retry_job(ctx: RequestContext, job_id: str, query: ScopeQuery) -> jobs.IngestJob:
    """Queue a job again.

    For one that has failed, has stalled, or has stood still for 15 minutes. Any other answers 409 `job_not_retryable`.
    """
    return jobs.retry_job(ctx, job_id, query.scope)
