"""Settings of both homes, read from `COUNTERFOIL_*` environment variables."""

from typing import Annotated

from pydantic import Field
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from counterfoil.shapes import CommaList


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="COUNTERFOIL_", env_ignore_empty=True)

    ingest_attempts: int = Field(default=8, ge=1)
    """How often a job is tried before it is `failed`."""

    allow_private_hosts: Annotated[CommaList, NoDecode] = []
    """Hosts that URL imports and webhooks may reach although private, over http too."""
