from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest

from counterfoil.access.callers import Provenance
from counterfoil.local.home import LocalHome
from counterfoil.receipts import log
from counterfoil.receipts.merkle import Frontier, verify_consistency, verify_inclusion
from counterfoil.receipts.notes import Checkpoint, open_checkpoint
from counterfoil.receipts.records import new_receipt
from counterfoil.receipts.sealing import seal
from counterfoil.receipts.tiles import Tile
from counterfoil.storage.items import Delete
from counterfoil.storage.tasks import due
from counterfoil.storage.transactions import commit_groups
from counterfoil.workers.seal import WORKER
from tests.support.faults import failing

W = "workspace"


class Killed(BaseException):
    """Nothing in the product catches it, so no clean-up runs."""


@pytest.fixture
def home(tmp_path):
    home = LocalHome(tmp_path)
    home.signed_texts, sign = [], home.signer.sign
    home.signer.sign = lambda message: (home.signed_texts.append(message.decode()), sign(message))[1]
    yield home
    home.close()


def record(home, how_many, workspace_id=W):
    receipts = [new_receipt("memory.recall", workspace_id, Provenance(), home.now(), []) for _ in range(how_many)]
    commit_groups(home.table, [receipt.writes() for receipt in receipts])
    return [receipt.hash for receipt in receipts]


def waiting(home):
    return due(home.table, "seal", home.now() + timedelta(days=1), 10_000)


def assert_one_log(home, hashes):
    """Each receipt is in it once, and all that was ever signed is a prefix of it."""
    signed, leaves = log.sealed_leaves(home.table, W, hashes)
    assert sorted(leaf.index for leaf in leaves.values()) == list(range(len(hashes)))
    in_order = [bytes.fromhex(each) for each in sorted(hashes, key=lambda each: leaves[each].index)]
    latest = open_checkpoint(signed.note, log.verifier_key_of(home, W))
    assert latest.size == len(hashes)
    for checkpoint in (latest, *map(Checkpoint.parse, home.signed_texts)):
        assert checkpoint.root == Frontier().append(in_order[: checkpoint.size])[0].root
    assert not waiting(home)


def test_proofs_hold_at_every_size_across_tiles_from_one_read(home):
    hashes = []
    for batch in (1, 1, 29, 1, 1, 200, 790, 1, 1, 70):
        hashes += record(home, batch)
        seal(home, waiting(home))
    assert_one_log(home, hashes)
    checkpoints = [Checkpoint.parse(text) for text in home.signed_texts]
    for new in checkpoints:
        for index in {*range(0, new.size, 31), new.size - 1}:
            with patch.object(home.table, "get_many", wraps=home.table.get_many) as reads:
                proof = list(map(b64decode, log.prove_inclusion(home.table, W, index, new.size)))
            assert verify_inclusion(bytes.fromhex(hashes[index]), index, new.size, proof, new.root)
            assert reads.call_count == 1
        for old in checkpoints[: checkpoints.index(new) + 1]:
            proof = list(map(b64decode, log.prove_consistency(home.table, W, old.size, new.size)))
            assert verify_consistency(old.size, new.size, proof, old.root, new.root)


def test_a_task_given_again_seals_nothing_twice(home):
    hashes = record(home, 5)
    tasks = waiting(home)
    seal(home, tasks + tasks)
    seal(home, tasks)
    assert_one_log(home, hashes)


def test_sealers_at_once_keep_one_log(home):
    hashes = record(home, 300)
    tasks = waiting(home)

    def sealer(order):
        for start in range(0, len(order), 13):
            WORKER.attempt(home, order[start : start + 20])

    with ThreadPoolExecutor() as pool:
        list(pool.map(sealer, [tasks, tasks[::-1], tasks[::2]]))
    assert_one_log(home, hashes)


@pytest.mark.parametrize("step", range(4))
def test_a_sealer_overtaken_before_any_commit_keeps_one_log(home, step):
    hashes, calls, transact = record(home, 120), count(), home.table.transact

    def overtaken(writes):
        if next(calls) == step:
            hashes.extend(record(home, 3))
            seal(home, waiting(home)[::-1])
        transact(writes)

    with patch.object(home.table, "transact", overtaken):
        seal(home, waiting(home))
    assert len(hashes) == 123
    assert_one_log(home, hashes)


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("step", range(4))
def test_a_sealer_killed_at_any_commit_loses_and_forks_nothing(home, step, after_effect):
    hashes, calls = record(home, 120), count()
    dying = failing(
        home.table, "transact", when=lambda _: next(calls) == step, after_effect=after_effect, error=Killed()
    )
    with dying, pytest.raises(Killed):
        seal(home, waiting(home))
    hashes += record(home, 3)
    seal(home, waiting(home)[::-1])
    assert_one_log(home, hashes)


def test_a_head_left_unsigned_is_signed_later_without_a_new_receipt(home):
    hashes = record(home, 3)
    with failing(home.signer, "sign"):
        WORKER.attempt(home, waiting(home))
    assert log.sealed_leaves(home.table, W, hashes) == (None, {})
    WORKER.attempt(home, waiting(home))
    assert_one_log(home, hashes)


@pytest.mark.parametrize("lost", [Tile.key_for(W, 0, 0), log.Head.key_for(W)])
def test_nothing_is_signed_on_top_of_a_damaged_log(home, lost):
    record(home, 3)
    seal(home, waiting(home))
    home.table.transact([Delete(lost)])
    record(home, 5)
    WORKER.attempt(home, waiting(home))
    assert len(home.signed_texts) == 1
    assert len(waiting(home)) == 5


def test_each_workspace_has_its_own_log(home):
    ours, theirs = record(home, 2), record(home, 3, "other")
    for batch in WORKER.batches(waiting(home)):
        WORKER.attempt(home, batch)
    signed, leaves = log.sealed_leaves(home.table, W, ours + theirs)
    assert (signed.size, set(leaves)) == (2, set(ours))
