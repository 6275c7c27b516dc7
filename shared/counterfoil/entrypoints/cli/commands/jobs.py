"""`counterfoil jobs`."""

from itertools import islice
from typing import Annotated
from uuid import UUID

import typer

from counterfoil.entrypoints.cli.backends import JsonOption
from counterfoil.entrypoints.cli.client import connect
from counterfoil.entrypoints.cli.client.failures import Exit, Failed
from counterfoil.entrypoints.cli.client.options import WORKSPACE, Limit, Scope, Wait
from counterfoil.entrypoints.cli.client.output import print_json, show, show_fields, show_rows
from counterfoil.entrypoints.cli.client.waiting import fault_in, wait_for_job

app = typer.Typer()
jobs = typer.Typer(help="Follow and retry the jobs that make memories searchable.", no_args_is_help=True)
app.add_typer(jobs, name="jobs", rich_help_panel=WORKSPACE)


@jobs.command("list")
def list_jobs(
    stage: Annotated[str | None, typer.Option(help="Only these stages, such as queued,failed.")] = None,
    scope: Scope = None,
    limit: Limit = 25,
    as_json: JsonOption = False,
) -> None:
    """List jobs, newest first."""
    rows = connect().rows("/v1/ingest", stage=stage, scope=scope, limit=limit or 100)
    show_rows(islice(rows, limit or None), as_json, "job_id", "stage", "label")


@jobs.command()
def get(job_id: UUID, as_json: JsonOption = False) -> None:
    """Show a job."""
    job = connect().get(f"/v1/ingest/{job_id}")
    if as_json:
        print_json(job)
    else:
        show_fields(job, "poll_after_ms")


@jobs.command()
def retry(job_id: UUID, wait: Wait = True, as_json: JsonOption = False) -> None:
    """Queue a failed or stalled job again."""
    api = connect()
    job = api.post(f"/v1/ingest/{job_id}/retry")
    if wait and (fault := fault_in(job := wait_for_job(api, str(job_id)))):
        raise Failed("ingest_failed", fault, Exit.INCOMPLETE, details=job)
    show(job, as_json, f"The job is {job['stage']}.")
