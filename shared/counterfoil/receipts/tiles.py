"""A log's tree as it is stored: every fifth level, in tiles of 32 hashes. The levels between are hashed when needed.

A tile only ever grows, so one read serves a proof at any size that the log has had.
"""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import ConfigDict

from counterfoil.errors import Unavailable
from counterfoil.ports import Table
from counterfoil.receipts.merkle import HASH_BYTES, Node, node_hash
from counterfoil.storage.items import Key
from counterfoil.storage.records import Record

HEIGHT = 5
WIDTH = 1 << HEIGHT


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
