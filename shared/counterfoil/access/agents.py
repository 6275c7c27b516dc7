"""Agents: the names that writes and searches are attributed to."""

from contextlib import suppress

from counterfoil.access.callers import Caller
from counterfoil.errors import Unavailable
from counterfoil.services import Services
from counterfoil.storage.items import ConditionFailed


def register_new_agent(services: Services, caller: Caller) -> None:
    """Stores an agent that a request named for the first time. Should that fail, its next request does it."""
    if caller.agent and caller.agent_is_new:
        with suppress(ConditionFailed, Unavailable):
            services.table.transact([caller.agent.create()])
