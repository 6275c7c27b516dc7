"""RFC 6962 Merkle trees: grow one, and make proofs from its stored nodes. `counterfoil_client.verifier` checks them.

Only the roots of perfect subtrees are stored. They never change, so they serve proofs at every tree size.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from counterfoil_client.verifier.merkle import node_hash

EMPTY_ROOT = sha256().digest()

# Leaves from start up to end. Not a `range`, whose length cannot reach the 2**64 that a checkpoint may claim.
_Span = tuple[int, int]


class Node(NamedTuple):
    """The perfect subtree over the 2**level leaves from `index * 2**level`. Level 0 holds leaf hashes."""

    level: int
    index: int  # type: ignore[assignment]  # hides tuple.index, which a node has no use for


@dataclass(frozen=True)
class Frontier:
    """All that is needed to extend a tree: the hashes of `frontier_nodes(size)`, in that order."""

    size: int = 0
    hashes: tuple[bytes, ...] = ()

    def __post_init__(self) -> None:
        if self.size < 0 or len(self.hashes) != self.size.bit_count():
            raise ValueError(f"{len(self.hashes)} hashes are not the frontier of a tree of {self.size} leaves.")

    @property
    def root(self) -> bytes:
        return _join(self.hashes) if self.hashes else EMPTY_ROOT

    def append(self, leaf_hashes: Iterable[bytes]) -> tuple["Frontier", dict[Node, bytes]]:
        """Return the frontier after these leaves, and every node that they complete, themselves included."""
        size, hashes = self.size, list(self.hashes)
        completed: dict[Node, bytes] = {}
        for digest in leaf_hashes:
            node = Node(0, size)
            completed[node] = digest
            while node.index % 2:
                node, digest = Node(node.level + 1, node.index // 2), node_hash(hashes.pop(), digest)
                completed[node] = digest
            hashes.append(digest)
            size += 1
        return Frontier(size, tuple(hashes)), completed


def frontier_nodes(size: int) -> list[Node]:
    """Return the perfect subtrees that make up a tree of this size, left to right."""
    return _cover((0, size))


def inclusion_nodes(index: int, size: int) -> list[Node]:
    """Return the stored nodes that `inclusion_proof` reads: distinct, and at most two per level."""
    return [node for span in _inclusion_path(index, size) for node in _cover(span)]


def inclusion_proof(index: int, size: int, stored: Mapping[Node, bytes]) -> list[bytes]:
    return [_span_hash(span, stored) for span in _inclusion_path(index, size)]


def consistency_nodes(old_size: int, new_size: int) -> list[Node]:
    """Return the stored nodes that `consistency_proof` reads: distinct, and at most two per level."""
    return [node for span in _consistency_path(old_size, new_size) for node in _cover(span)]


def consistency_proof(old_size: int, new_size: int, stored: Mapping[Node, bytes]) -> list[bytes]:
    return [_span_hash(span, stored) for span in _consistency_path(old_size, new_size)]


def _inclusion_path(index: int, size: int) -> list[_Span]:
    """Return the leaves under each hash of an inclusion proof, from the bottom up."""
    if not 0 <= index < size:
        raise ValueError(f"A tree of {size} leaves has no leaf {index}.")
    path, start, end = [], 0, size
    while end - start > 1:
        middle = _split(start, end)
        if index < middle:
            path.append((middle, end))
            end = middle
        else:
            path.append((start, middle))
            start = middle
    return path[::-1]


def _consistency_path(old_size: int, new_size: int) -> list[_Span]:
    """Return the same for a consistency proof, which proves the inclusion of the old tree's last perfect subtree."""
    if not 0 < old_size <= new_size:
        raise ValueError(f"There is no consistency proof from size {old_size} to size {new_size}.")
    if old_size == new_size:
        return []
    level = frontier_nodes(old_size)[-1].level
    start = old_size - (1 << level)
    above = _inclusion_path(old_size - 1, new_size)[level:]
    # If that subtree is the whole old tree, the verifier has its hash already.
    return [(start, old_size), *above] if start else above


def _split(start: int, end: int) -> int:
    """Return where the right child begins. The left has the largest power of two that is short of all the leaves."""
    return start + (1 << ((end - start - 1).bit_length() - 1))


def _cover(span: _Span) -> list[Node]:
    start, end = span
    nodes = []
    while start < end:
        level = (end - start).bit_length() - 1
        nodes.append(Node(level, start >> level))
        start += 1 << level
    return nodes


def _span_hash(span: _Span, stored: Mapping[Node, bytes]) -> bytes:
    return _join([stored[node] for node in _cover(span)])


def _join(hashes: Sequence[bytes]) -> bytes:
    digest = hashes[-1]
    for left in reversed(hashes[:-1]):
        digest = node_hash(left, digest)
    return digest
