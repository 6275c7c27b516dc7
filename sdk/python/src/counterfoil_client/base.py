"""Base classes of the generated response models and request options."""

from typing import TypedDict

from pydantic import BaseModel, ConfigDict


class ResponseModel(BaseModel):
    """A response body. It keeps any field that a newer server adds."""

    model_config = ConfigDict(extra="allow", defer_build=True, protected_namespaces=())


class Options(TypedDict, total=False):
    """The options that every call takes."""

    agent: str | None
    """The agent that acts: its id, token or name."""
    run: str | None
    """The conversation or task that the call belongs to."""
    idempotency_key: str | None
    """Makes a write safe to repeat from another call or process, for 24 hours. Left out, each call makes its own."""
