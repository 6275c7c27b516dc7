"""Memory tools for a Strands agent. Needs the `strands` extra."""

from strands import tool
from strands.types.tools import AgentTool

from counterfoil_client.clients import Counterfoil
from counterfoil_client.models import ContextItem

_RECALL_TOKENS = 4000


def memory_tools(
    client: Counterfoil, *, scope: str | None = None, namespace: str | None = None, run: str | None = None
) -> list[AgentTool]:
    """Make the tools `remember`, `recall` and `forget`. The model cannot set `scope`, so it reaches only that user."""

    @tool
    def remember(content: str) -> str:
        """Store a fact, preference or decision that will matter in later conversations.

        Args:
            content: One statement that makes sense on its own.
        """
        return f"Remembered as {client.remember(content, scope=scope, namespace=namespace, run=run).memory_id}."

    @tool
    def recall(query: str) -> str:
        """Find what was remembered about a subject. Each line has a memory's id, its date and its text.

        The lines are oldest first, so a later one may correct an earlier one. They may lack the detail that you want.

        Args:
            query: A question, or the words to look for.
        """
        # Unlike a search, a pack leaves out what is irrelevant, and brings a statement's corrections with it.
        pack = client.recall_context(
            query,
            scope=scope,
            namespace=namespace,
            run=run,
            max_tokens=_RECALL_TOKENS,
            include_knowledge=True,
            prefer_working=False,
            time_order="asc",
        )
        lines = [_line(item) for item in pack.items]
        if pack.retrieval_plan.degraded:
            lines.append("The search was incomplete, so relevant memories may be missing.")
        return "\n".join(lines) or "Nothing was found that is relevant."

    @tool
    def forget(memory_id: str) -> str:
        """Forget a memory that is wrong, or that the user wants gone.

        All of it goes. If `recall` gave only a passage, keep the memory, and remember the correction beside it.

        Args:
            memory_id: An id that `recall` or `remember` gave.
        """
        # A route by id takes a scope, and no namespace.
        if namespace and client.get_memory(memory_id, scope=scope).namespace_id != _id_of(client, namespace):
            raise LookupError("There is no memory with that id.")
        client.delete_memory(memory_id, scope=scope, run=run)
        return "Forgotten."

    return [remember, recall, forget]


def _line(item: ContextItem) -> str:
    speaker = f", said by {item.speaker}" if item.speaker else ""
    part = ", only a passage of a longer memory" if item.truncated else ""
    return " ".join(f"{item.memory_id} ({item.occurred_at:%Y-%m-%d}{speaker}{part}): {item.content}".split())


def _id_of(client: Counterfoil, namespace: str) -> str | None:
    return next((each.id for each in client.iter_namespaces() if namespace in (each.id, each.name)), None)
