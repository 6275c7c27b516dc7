"""A workspace's log: its head, its latest checkpoint, each receipt's place, and proofs."""

from base64 import b64encode
from collections.abc import Iterable

from counterfoil.ports import Table
from counterfoil.receipts import merkle
from counterfoil.receipts.notes import VerifierKey
from counterfoil.receipts.tiles import Tiles
from counterfoil.services import Services
from counterfoil.storage.items import Item, Key
from counterfoil.storage.records import Record, walk

_HANDOVER_PREFIX = "handover#"


class Head(Record):
    """Every append replaces it conditionally, so the log has one order."""

    workspace_id: str
    size: int
    root: str

    @staticmethod
    def key_for(workspace_id: str) -> Key:
        return Key(f"log#{workspace_id}", "head")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id)


class SignedHead(Record):
    """The latest checkpoint. A receipt is sealed once this covers it."""

    workspace_id: str
    size: int
    note: str

    @staticmethod
    def key_for(workspace_id: str) -> Key:
        return Key(f"log#{workspace_id}", "checkpoint")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id)


class KeptHandover(Record):
    """The note by which a move passed the log to another signing key."""

    workspace_id: str
    size: int
    note: str
    departure_id: str

    @property
    def key(self) -> Key:
        return Key(f"log#{self.workspace_id}", f"{_HANDOVER_PREFIX}{self.size:020}")


class Leaf(Record):
    """A receipt's place in the log, found by its hash."""

    workspace_id: str
    hash: str
    receipt_id: str
    index: int

    @staticmethod
    def key_for(workspace_id: str, receipt_hash: str) -> Key:
        return Key(f"leaves#{workspace_id}", receipt_hash)

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.hash)


def origin_of(workspace_id: str) -> str:
    return f"counterfoil/{workspace_id}"


def verifier_key_of(services: Services, workspace_id: str) -> VerifierKey:
    return VerifierKey(origin_of(workspace_id), services.signer.public_key())


def handover_items(table: Table, workspace_id: str) -> list[Item]:
    """Oldest first."""
    return list(walk(table, Head.key_for(workspace_id).partition, prefix=_HANDOVER_PREFIX))


def sealed_leaves(table: Table, workspace_id: str, hashes: Iterable[str]) -> tuple[SignedHead | None, dict[str, Leaf]]:
    """The latest checkpoint, and by hash those of these receipts that it covers. One batch read."""
    signed_key = SignedHead.key_for(workspace_id)
    items = table.get_many([signed_key, *(Leaf.key_for(workspace_id, each) for each in hashes)])
    if signed_key not in items:
        return None, {}
    signed = SignedHead.of(items.pop(signed_key))
    return signed, {leaf.hash: leaf for leaf in map(Leaf.of, items.values()) if leaf.index < signed.size}


def prove_inclusion(table: Table, workspace_id: str, index: int, size: int) -> list[str]:
    tiles = Tiles(table, workspace_id, merkle.inclusion_nodes(index, size))
    return _in_base64(merkle.inclusion_proof(index, size, tiles.hashes))


def prove_consistency(table: Table, workspace_id: str, old_size: int, new_size: int) -> list[str]:
    """Every log extends the empty one, so that proof is empty."""
    if old_size == 0:
        return []
    tiles = Tiles(table, workspace_id, merkle.consistency_nodes(old_size, new_size))
    return _in_base64(merkle.consistency_proof(old_size, new_size, tiles.hashes))


def _in_base64(hashes: Iterable[bytes]) -> list[str]:
    return [b64encode(each).decode() for each in hashes]
