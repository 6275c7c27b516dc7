"""The embedding model that a data folder uses. It is in the table, so that it outlasts the index and is in backups."""

from counterfoil.domain.records import Record
from counterfoil.ports.table import Key
from counterfoil.storage.repository import Repository


class ModelChoice(Record):
    model: str
    """A short name, a repository, a folder's absolute path, or the name that an endpoint knows."""
    query_prefix: str = ""
    passage_prefix: str = ""
    at_endpoint: bool = False


class ModelChoiceRepository(Repository[ModelChoice]):
    record_type = ModelChoice
    _KEY = Key("deployment", "model")

    def key_of(self, choice: ModelChoice) -> Key:
        return self._KEY

    def get(self) -> ModelChoice | None:
        choice = self._get(self._KEY)
        return choice.record if choice else None
