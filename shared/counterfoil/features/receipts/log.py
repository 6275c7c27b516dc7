"""A log's tree as it is stored: every fifth level, in tiles of 32 hashes. The levels between are hashed when needed.

A tile only ever grows, so one read serves a proof at any size that the log has had.
"""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence

from pydantic import ConfigDict

from counterfoil.domain import merkle
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.merkle import Node
from counterfoil.domain.records import Record
from counterfoil.features.context import Services
from counterfoil.ports.table import Item, Key, Table
from counterfoil.storage.repository import scan_partition
from counterfoil_client.verifier.merkle import HASH_BYTES, node_hash
from counterfoil_client.verifier.notes import VerifierKey

HEIGHT = 5
WIDTH = 1 << HEIGHT
_HANDOVER_PREFIX = "handover#"


class Tile(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    workspace_id: str
    tier: int
    """It holds nodes of level `tier * HEIGHT`."""
    number: int
    hashes: bytes = b""
    receipt_ids: list[str] = []
    """In tier 0, whose leaf each hash is."""

    @staticmethod
    def partition_of(workspace_id: str) -> str:
        return f"tiles#{workspace_id}"

    @classmethod
    def key_for(cls, workspace_id: str, tier: int, number: int) -> Key:
        return Key(cls.partition_of(workspace_id), f"{tier:02}#{number:015}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.tier, self.number)

    def hashes_at(self, start: int, count: int) -> list[bytes]:
        """As many of them as it has."""
        end = min(start + count, len(self.hashes) // HASH_BYTES)
        return [self.hashes[place * HASH_BYTES : (place + 1) * HASH_BYTES] for place in range(start, end)]


class Tiles:
    """The tiles that hold some nodes, from one batch read."""

    def __init__(self, table: Table, workspace_id: str, nodes: Iterable[Node]) -> None:
        self._workspace_id = workspace_id
        places = {node: _place_of(node) for node in nodes}
        wanted = {(tier, number) for tier, number, _ in places.values()}
        items = table.get_many(Tile.key_for(workspace_id, *each) for each in wanted)
        try:
            self._tiles = {(tile.tier, tile.number): tile for tile in map(Tile.of, items.values())}
        except ValueError:
            raise log_damaged() from None
        self.hashes = {node: self._hash_of(node, *place) for node, place in places.items()}

    def grown(self, completed: Mapping[Node, bytes], receipt_ids: Sequence[str]) -> list[Tile]:
        """The tiles that change when leaves are appended to the frontier that was read. `completed` is in order."""
        gains: dict[tuple[int, int], list[Node]] = {}
        for node in completed:
            if node.level % HEIGHT == 0:
                gains.setdefault(_place_of(node)[:2], []).append(node)
        ids, changed = iter(receipt_ids), []
        for (tier, number), nodes in gains.items():
            tile = self._tiles.get((tier, number)) or Tile(workspace_id=self._workspace_id, tier=tier, number=number)
            kept = nodes[0].index % WIDTH
            hashes = tile.hashes[: kept * HASH_BYTES] + b"".join(completed[node] for node in nodes)
            leaf_ids = [] if tier else tile.receipt_ids[:kept] + [next(ids) for _ in nodes]
            changed.append(tile.changed(hashes=hashes, receipt_ids=leaf_ids))
        return changed

    def _hash_of(self, node: Node, tier: int, number: int, start: int) -> bytes:
        tile, count = self._tiles.get((tier, number)), 1 << node.level % HEIGHT
        row = tile.hashes_at(start, count) if tile else []
        if len(row) < count:
            raise log_damaged()
        while len(row) > 1:
            row = list(map(node_hash, row[::2], row[1::2]))
        return row[0]


def log_damaged() -> Unavailable:
    return Unavailable("log_damaged", "The stored log does not add up. `counterfoil audit` names what was changed.")


def _place_of(node: Node) -> tuple[int, int, int]:
    """The tier and number of the tile under a node, and where in it the node's hashes start."""
    tier, rise = divmod(node.level, HEIGHT)
    number, start = divmod(node.index << rise, WIDTH)
    return tier, number, start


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
    return list(scan_partition(table, Head.key_for(workspace_id).partition, prefix=_HANDOVER_PREFIX))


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
