"""A chat bot that remembers each of its users. Its key needs memory.read, memory.write and memory.erase."""

from collections.abc import Callable

from counterfoil_client import Counterfoil

memory = Counterfoil()


def reply(user: str, message: str, ask_model: Callable[[str], str]) -> str:
    if message == "/forget":
        erasure = memory.erase(user)
        return f"I have forgotten {erasure.erased} things about you. Your receipt is {erasure.receipt_id}."
    known = memory.recall_context(message, scope=user).context_text
    memory.remember(message, scope=user)
    return ask_model(f"What you remember about this user:\n{known}\n\nUser: {message}")
