"""What the core asks of a home. `local/` and `aws/` each implement these, and `tests/ports/` holds both to one suite.

Every method raises `errors.Unavailable` on an outage, and is safe to call from many threads.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Protocol

from counterfoil.search.entries import EntryVersion, IndexEntry, Listed, Vector
from counterfoil.search.selecting.selection import Selection
from counterfoil.storage.items import Add, Item, Key, Write

if TYPE_CHECKING:
    from counterfoil.search.candidates import Pool, Probe
    from counterfoil.search.text.text_query import TextQuery


class Table(Protocol):
    """Items in sorted partitions. Reads are strongly consistent, and a write is durable when it returns."""

    def get(self, key: Key) -> Item | None: ...

    def get_many(self, keys: Iterable[Key]) -> dict[Key, Item]:
        """The items that exist among any number of keys."""

    def query(
        self, partition: str, *, prefix: str = "", after: str | None = None, descending: bool = False, limit: int
    ) -> list[Item]:
        """Items in key order, starting past the sort key `after`. Fewer than `limit` means that there are no more."""

    def scan(self, prefixes: Sequence[str]) -> Iterator[Item]:
        """Every item whose partition starts with one of a few disjoint prefixes, in any order.

        On AWS it reads the whole table, so it is for the operator's commands and never for a request.
        """

    def transact(self, writes: Sequence[Write]) -> None:
        """Applies all of the writes or none. Raises `ConditionFailed` with the keys whose condition did not hold."""

    def add(self, addition: Add) -> Mapping[str, int]:
        """Raises counts outside any transaction, and returns the item's new counts. A crash may lose the last few."""

    def scrub(self) -> None:
        """Overwrites whatever deleted and replaced items have left behind in the table's own files."""


class Blobs(Protocol):
    """Bytes too large for an item, under names like `a/b/c`."""

    def put(self, name: str, data: bytes) -> None: ...

    def get(self, name: str) -> bytes | None: ...

    def size(self, name: str) -> int | None: ...

    def upload_url(self, name: str, size: int | None, lasts: timedelta) -> str | None:
        """Where anyone may PUT this blob for a while, if the store takes uploads itself."""

    def names(self, folder: str) -> Iterator[str]:
        """Of every blob whose name starts with `folder/`, in any order."""

    def delete(self, name: str) -> None: ...

    def delete_folder(self, folder: str) -> None:
        """Deletes every blob whose name starts with `folder/`."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Names the model and its settings. Vectors of different names are never compared."""

    @property
    def dimensions(self) -> int: ...

    @property
    def passage_limit(self) -> int:
        """The most that one passage may measure."""

    def measure(self, text: str) -> int:
        """The text's size in the unit that this model limits."""

    def embed_passages(self, texts: Sequence[str]) -> list[Vector]: ...

    def embed_query(self, text: str) -> Vector: ...


class Reranker(Protocol):
    def relevance(self, query: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the query, in the passages' order and on any scale."""


class Index(Protocol):
    """Derived from the table, and rebuilt from it at need. A write may take `lag_seconds` to show."""

    @property
    def lag_seconds(self) -> float: ...

    def upsert(self, entries: Sequence[IndexEntry]) -> None:
        """Replaces the entries of these ids, durably. Raises unless every one was taken.

        An entry older than the version held is passed over. One of the same version replaces it.
        """

    def confirm(self, versions: Sequence[EntryVersion]) -> set[EntryVersion]:
        """Those that a search finds now, whole, at that version or a later one."""

    def vectors(self, workspace_id: str, text_versions: Mapping[str, int]) -> dict[str, list[Vector]]:
        """The passage vectors already held for these memory ids at these text versions, to save embedding again."""

    def delete(self, workspace_id: str, memory_ids: Sequence[str]) -> None:
        """Removes every visible entry of these memories, earlier versions too."""

    def scrub(self) -> None:
        """Overwrites whatever deleted and replaced entries have left behind in the index's own files."""

    def newest(
        self, selection: Selection, words: "TextQuery | None", *, before: str | None = None, skip: int = 0, limit: int
    ) -> list[Listed]:
        """Matching entries in falling order of position, starting below `before`."""

    def count(self, selection: Selection, words: "TextQuery | None") -> int: ...

    def candidates(self, selection: Selection, probe: "Probe") -> "Pool":
        """The entries worth ranking. Every one passes the selection, which applies before any cut.

        First come the leads: the best `probe.depth` entries (not passages) by BM25 over any of the terms, as many by
        cosine, and as many again by each within the probe's periods. An index that can estimate the final score from
        `probe.weights` may take the best `probe.depth` by that instead. Extra candidates cost only time.

        Then come the leads' neighbours: entries whose `memory_id` is in a lead's `previous_ids`, or whose
        `previous_ids` hold a lead's `memory_id`.

        Each entry gives at least one passage, and a lead gives those that made it one. A remote index needs two round
        trips: the leads and the statistics, then the neighbours and any similarity that is still unknown.
        """


class Signer(Protocol):
    """An Ed25519 key."""

    def public_key(self) -> bytes:
        """The raw 32 bytes."""

    def sign(self, message: bytes) -> bytes: ...
