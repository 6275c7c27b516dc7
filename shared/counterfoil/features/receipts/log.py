"""A workspace's Merkle log: its name, its verifier key, and the proofs computed from its stored tiles."""

from base64 import b64encode
from collections.abc import Iterable

from counterfoil.domain import merkle
from counterfoil.features.context import Services
from counterfoil.storage.store import Store
from counterfoil_client.verifier.notes import VerifierKey


def origin_of(workspace_id: str) -> str:
    """Return the log's name, which opens each checkpoint and names its key."""
    return f"counterfoil/{workspace_id}"


def verifier_key_of(services: Services, workspace_id: str) -> VerifierKey:
    return VerifierKey(origin_of(workspace_id), services.signer.public_key())


def prove_inclusion(store: Store, workspace_id: str, index: int, size: int) -> list[str]:
    """Return the proof that a leaf is in the log of this size, in base64."""
    tiles = store.log.tiles(workspace_id, merkle.inclusion_nodes(index, size))
    return _in_base64(merkle.inclusion_proof(index, size, tiles.hashes))


def prove_consistency(store: Store, workspace_id: str, old_size: int, new_size: int) -> list[str]:
    """Return the proof that the log extends its earlier self, in base64. From size 0 it is empty."""
    if old_size == 0:
        return []
    tiles = store.log.tiles(workspace_id, merkle.consistency_nodes(old_size, new_size))
    return _in_base64(merkle.consistency_proof(old_size, new_size, tiles.hashes))


def _in_base64(hashes: Iterable[bytes]) -> list[str]:
    return [b64encode(digest).decode() for digest in hashes]
