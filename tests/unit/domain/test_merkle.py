import json
from base64 import b64decode
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counterfoil.domain import merkle
from counterfoil.domain.merkle import Frontier
from counterfoil_client.verifier.merkle import leaf_hash, verify_consistency, verify_inclusion

ENTRIES = [f"entry {number}".encode() for number in range(130)]
LEAVES = [leaf_hash(entry) for entry in ENTRIES]
STORED = Frontier().append(LEAVES)[1]
quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def left_size(entries):
    return max(2**power for power in range(10) if 2**power < len(entries))


def naive_root(entries):
    if len(entries) < 2:
        return sha256(b"".join(b"\x00" + entry for entry in entries)).digest()
    k = left_size(entries)
    return sha256(b"\x01" + naive_root(entries[:k]) + naive_root(entries[k:])).digest()


def naive_inclusion(index, entries):
    if len(entries) == 1:
        return []
    k = left_size(entries)
    if index < k:
        return [*naive_inclusion(index, entries[:k]), naive_root(entries[k:])]
    return [*naive_inclusion(index - k, entries[k:]), naive_root(entries[:k])]


def naive_consistency(old, entries, whole=True):
    if old == len(entries):
        return [] if whole else [naive_root(entries)]
    k = left_size(entries)
    if old <= k:
        return [*naive_consistency(old, entries[:k], whole), naive_root(entries[k:])]
    return [*naive_consistency(old - k, entries[k:], False), naive_root(entries[:k])]


def spoiled(proof):
    yield [*proof, LEAVES[0]]
    for at in range(len(proof)):
        yield proof[:at] + proof[at + 1 :]
        yield [*proof[:at], sha256(proof[at]).digest(), *proof[at + 1 :]]


def ordered_sizes(largest):
    return st.lists(st.integers(1, largest), min_size=2, max_size=2).map(sorted)


def test_verifiers_agree_with_the_transparency_dev_cases(shared_data):
    cases = json.loads((shared_data / "merkle-proofs.json").read_text())
    assert cases["inclusion"]
    assert cases["consistency"]
    for case in cases["inclusion"]:
        leaf, root, *proof = (
            b64decode(text or "") for text in [case["leafHash"], case["root"], *(case["proof"] or [])]
        )
        assert verify_inclusion(leaf, case["leafIdx"], case["treeSize"], proof, root) != case["wantErr"], case
    for case in cases["consistency"]:
        old, new, *proof = (b64decode(text or "") for text in [case["root1"], case["root2"], *(case["proof"] or [])])
        assert verify_consistency(case["size1"], case["size2"], proof, old, new) != case["wantErr"], case


@quick
@given(st.lists(st.integers(0, 13), max_size=10))
def test_any_batching_gives_the_naive_root_and_each_node_once(batches):
    frontier, stored = Frontier(), {}
    for count in batches:
        frontier, completed = frontier.append(LEAVES[frontier.size : frontier.size + count])
        assert not completed.keys() & stored.keys()
        stored |= completed
    assert frontier.root == naive_root(ENTRIES[: sum(batches)])
    assert frontier.hashes == tuple(stored[node] for node in merkle.frontier_nodes(frontier.size))
    for (level, index), digest in stored.items():
        assert digest == naive_root(ENTRIES[index << level : (index + 1) << level])


@quick
@given(ordered_sizes(len(ENTRIES)))
def test_inclusion_proofs_match_the_naive_tree_and_break_when_touched(sizes):
    index, size = sizes[0] - 1, sizes[1]
    proof = merkle.inclusion_proof(index, size, {node: STORED[node] for node in merkle.inclusion_nodes(index, size)})
    root = naive_root(ENTRIES[:size])
    assert proof == naive_inclusion(index, ENTRIES[:size])
    assert verify_inclusion(LEAVES[index], index, size, proof, root)
    assert not verify_inclusion(LEAVES[index - 1], index, size, proof, root)
    assert not verify_inclusion(LEAVES[index], index + 1, size, proof, root)
    assert not any(verify_inclusion(LEAVES[index], index, size, bad, root) for bad in spoiled(proof))


@quick
@given(ordered_sizes(len(ENTRIES)))
def test_consistency_proofs_match_the_naive_tree_and_expose_a_fork(sizes):
    old, new = sizes
    proof = merkle.consistency_proof(old, new, {node: STORED[node] for node in merkle.consistency_nodes(old, new)})
    roots = naive_root(ENTRIES[:old]), naive_root(ENTRIES[:new])
    assert proof == naive_consistency(old, ENTRIES[:new])
    assert verify_consistency(old, new, proof, *roots)
    assert not verify_consistency(old, new, proof, naive_root([b"fork", *ENTRIES[1:old]]), roots[1])
    assert not any(verify_consistency(old, new, bad, *roots) for bad in spoiled(proof))


@quick
@given(ordered_sizes(2**48))
def test_a_proof_reads_few_distinct_nodes_that_exist_at_that_size(sizes):
    old, size = sizes
    for nodes in (merkle.inclusion_nodes(old - 1, size), merkle.consistency_nodes(old, size)):
        assert len(set(nodes)) == len(nodes) <= 2 * size.bit_length()
        assert all((index + 1) << level <= size for level, index in nodes)


def test_impossible_requests_are_refused():
    with pytest.raises(ValueError, match="no leaf 3"):
        merkle.inclusion_nodes(3, 3)
    with pytest.raises(ValueError, match="from size 0"):
        merkle.consistency_nodes(0, 3)
    with pytest.raises(ValueError, match="from size 4"):
        merkle.consistency_nodes(4, 3)
    with pytest.raises(ValueError, match="not the frontier"):
        Frontier(3, (LEAVES[0],))
