from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count
from unittest.mock import patch

import pytest

from counterfoil.adapters.local.backend import LocalBackend
from counterfoil.domain.merkle import Frontier
from counterfoil.domain.principal import Provenance
from counterfoil.domain.receipts import new_receipt
from counterfoil.entrypoints.tasks.workers import WORKERS
from counterfoil.features.receipts import log
from counterfoil.features.receipts.log import run_seal_tasks
from counterfoil.ports.table import Delete
from counterfoil.storage.log import LogRepository
from counterfoil.storage.receipts import ReceiptRepository
from counterfoil_client.verifier.merkle import verify_consistency, verify_inclusion
from counterfoil_client.verifier.notes import Checkpoint, open_checkpoint
from tests.support.faults import failing

W = "workspace"


class Killed(BaseException):
    """Nothing in the product catches it, so no clean-up runs."""


@pytest.fixture
def backend(tmp_path):
    backend = LocalBackend(tmp_path)
    backend.signed_texts, sign = [], backend.signer.sign
    backend.signer.sign = lambda message: (backend.signed_texts.append(message.decode()), sign(message))[1]
    yield backend
    backend.close()


def record(backend, how_many, workspace_id=W):
    receipts = [new_receipt("memory.recall", workspace_id, Provenance(), backend.now(), []) for _ in range(how_many)]
    backend.store.commit_each([ReceiptRepository.create(receipt) for receipt in receipts])
    return [receipt.hash for receipt in receipts]


def waiting(backend):
    return backend.store.outbox.due("seal", backend.now() + timedelta(days=1), 10_000)


def assert_one_log(backend, hashes):
    """Each receipt is in it once, and all that was ever signed is a prefix of it."""
    signed, leaves = backend.store.log.sealed_leaves(W, hashes)
    assert sorted(leaf.index for leaf in leaves.values()) == list(range(len(hashes)))
    in_order = [bytes.fromhex(each) for each in sorted(hashes, key=lambda each: leaves[each].index)]
    latest = open_checkpoint(signed.note, log.verifier_key_of(backend, W))
    assert latest.size == len(hashes)
    for checkpoint in (latest, *map(Checkpoint.parse, backend.signed_texts)):
        assert checkpoint.root == Frontier().append(in_order[: checkpoint.size])[0].root
    assert not waiting(backend)


def test_proofs_hold_at_every_size_across_tiles_from_one_read(backend):
    hashes = []
    for batch in (1, 1, 29, 1, 1, 200, 790, 1, 1, 70):
        hashes += record(backend, batch)
        run_seal_tasks(backend, waiting(backend))
    assert_one_log(backend, hashes)
    checkpoints = [Checkpoint.parse(text) for text in backend.signed_texts]
    for new in checkpoints:
        for index in {*range(0, new.size, 31), new.size - 1}:
            with patch.object(backend.table, "get_many", wraps=backend.table.get_many) as reads:
                proof = list(map(b64decode, log.prove_inclusion(backend.store, W, index, new.size)))
            assert verify_inclusion(bytes.fromhex(hashes[index]), index, new.size, proof, new.root)
            assert reads.call_count == 1
        for old in checkpoints[: checkpoints.index(new) + 1]:
            proof = list(map(b64decode, log.prove_consistency(backend.store, W, old.size, new.size)))
            assert verify_consistency(old.size, new.size, proof, old.root, new.root)


def test_a_task_given_again_seals_nothing_twice(backend):
    hashes = record(backend, 5)
    tasks = waiting(backend)
    run_seal_tasks(backend, tasks + tasks)
    run_seal_tasks(backend, tasks)
    assert_one_log(backend, hashes)


def test_sealers_at_once_keep_one_log(backend):
    hashes = record(backend, 300)
    tasks = waiting(backend)

    def sealer(order):
        for start in range(0, len(order), 13):
            WORKERS["seal"].attempt(backend, order[start : start + 20])

    with ThreadPoolExecutor() as pool:
        list(pool.map(sealer, [tasks, tasks[::-1], tasks[::2]]))
    assert_one_log(backend, hashes)


@pytest.mark.parametrize("step", range(4))
def test_a_sealer_overtaken_before_any_commit_keeps_one_log(backend, step):
    hashes, calls, transact = record(backend, 120), count(), backend.table.transact

    def overtaken(writes):
        if next(calls) == step:
            hashes.extend(record(backend, 3))
            run_seal_tasks(backend, waiting(backend)[::-1])
        transact(writes)

    with patch.object(backend.table, "transact", overtaken):
        run_seal_tasks(backend, waiting(backend))
    assert len(hashes) == 123
    assert_one_log(backend, hashes)


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("step", range(4))
def test_a_sealer_killed_at_any_commit_loses_and_forks_nothing(backend, step, after_effect):
    hashes, calls = record(backend, 120), count()
    dying = failing(
        backend.table, "transact", when=lambda _: next(calls) == step, after_effect=after_effect, error=Killed()
    )
    with dying, pytest.raises(Killed):
        run_seal_tasks(backend, waiting(backend))
    hashes += record(backend, 3)
    run_seal_tasks(backend, waiting(backend)[::-1])
    assert_one_log(backend, hashes)


def test_a_head_left_unsigned_is_signed_later_without_a_new_receipt(backend):
    hashes = record(backend, 3)
    with failing(backend.signer, "sign"):
        WORKERS["seal"].attempt(backend, waiting(backend))
    assert backend.store.log.sealed_leaves(W, hashes) == (None, {})
    WORKERS["seal"].attempt(backend, waiting(backend))
    assert_one_log(backend, hashes)


@pytest.mark.parametrize("lost", [LogRepository.tile_key(W, 0, 0), LogRepository.head_key(W)])
def test_nothing_is_signed_on_top_of_a_damaged_log(backend, lost):
    record(backend, 3)
    run_seal_tasks(backend, waiting(backend))
    backend.table.transact([Delete(lost)])
    record(backend, 5)
    WORKERS["seal"].attempt(backend, waiting(backend))
    assert len(backend.signed_texts) == 1
    assert len(waiting(backend)) == 5


def test_each_workspace_has_its_own_log(backend):
    ours, theirs = record(backend, 2), record(backend, 3, "other")
    for batch in WORKERS["seal"].batches(waiting(backend)):
        WORKERS["seal"].attempt(backend, batch)
    signed, leaves = backend.store.log.sealed_leaves(W, ours + theirs)
    assert (signed.size, set(leaves)) == (2, set(ours))
