"""RFC 6962 proofs."""

from collections.abc import Sequence
from hashlib import sha256

HASH_BYTES = 32


def is_included(leaf: bytes, index: int, size: int, proof: Sequence[bytes], root: bytes) -> bool:
    top = _climb(leaf, index, size - 1, proof) if 0 <= index < size else None
    return top is not None and top[0] == root


def is_consistent(old_size: int, new_size: int, proof: Sequence[bytes], old_root: bytes, new_root: bytes) -> bool:
    """RFC 6962 defines no proof from an empty tree, so none holds."""
    if not 0 < old_size <= new_size:
        return False
    if old_size == new_size:
        return not proof and old_root == new_root
    index, last = old_size - 1, new_size - 1
    while index % 2:
        index, last = index // 2, last // 2
    # A proof starts at the old tree's last subtree, unless that is the whole old tree.
    hashes = proof if index else [old_root, *proof]
    return bool(hashes) and _climb(hashes[0], index, last, hashes[1:]) == (new_root, old_root)


def _climb(start: bytes, index: int, last: int, proof: Sequence[bytes]) -> tuple[bytes, bytes] | None:
    """From the node at `index` of a row that ends at `last`: the root, and that of the tree which ends at the node."""
    root = root_so_far = start
    siblings = iter(proof)
    while last:
        if index % 2 or index < last:
            if len(sibling := next(siblings, b"")) != HASH_BYTES:
                return None
            if index % 2:
                root, root_so_far = _node_hash(sibling, root), _node_hash(sibling, root_so_far)
            else:
                root = _node_hash(root, sibling)
        index, last = index // 2, last // 2
    return (root, root_so_far) if next(siblings, None) is None and len(start) == HASH_BYTES else None


def _node_hash(left: bytes, right: bytes) -> bytes:
    return sha256(b"\x01" + left + right).digest()
