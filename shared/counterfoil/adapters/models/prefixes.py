"""Some models, such as E5 and Nomic's, are trained to read a word or two before each text."""

from typing import NamedTuple

from counterfoil.domain.ids import digest


class Prefixes(NamedTuple):
    query: str = ""
    passage: str = ""

    @property
    def mark(self) -> str:
        """For the embedder's name, since other prefixes give other vectors."""
        return f"+{digest(self.query, self.passage)[:6]}" if any(self) else ""


NO_PREFIXES = Prefixes()
