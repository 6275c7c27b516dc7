"""Both SDKs' verifiers, on the same cases. They share no code."""

import json
import shutil
from base64 import b64decode, b64encode
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

from counterfoil.adapters.local.signer import FileSigner
from counterfoil.features.receipts.notes import sign_checkpoint, sign_handover, sign_note
from counterfoil_client import Counterfoil, errors, models, verify_bundle, verify_consistency, verify_webhook
from counterfoil_client.verifier import merkle
from counterfoil_client.verifier.handovers import Handover
from counterfoil_client.verifier.notes import VerifierKey, open_checkpoint
from testkit.receivers import Receiver, new_agent
from testkit.servers import ServerProcess, counterfoil
from tests.support.installs import TYPESCRIPT, run


def webhook_type(body, headers, secret):
    try:
        return verify_webhook(body, headers, secret).type
    except errors.InvalidSignature:
        return "InvalidSignature"


def trusted(key):
    """Split TypeScript's `TrustedKey` into Python's two arguments."""
    return (key, []) if isinstance(key, str) else (key["verifier_key"], key["handovers"])


def consistent(older, newer, proof, key):
    key, handovers = trusted(key)
    return verify_consistency(older, newer, proof, key, handovers=handovers)


def failed_step(bundle, key, *openings):
    key, handovers = trusted(key)
    verdict = verify_bundle(bundle, key, *(models.Opening(**each) for each in openings), handovers=handovers)
    return None if verdict else verdict.steps[-1].name


PYTHON = {
    "bundle": failed_step,
    "consistency": consistent,
    "webhook": webhook_type,
    "included": lambda leaf, index, size, proof, root: merkle.verify_inclusion(
        b64decode(leaf), int(index), int(size), list(map(b64decode, proof)), b64decode(root)
    ),
    "consistent": lambda old, new, proof, *roots: merkle.verify_consistency(
        int(old), int(new), list(map(b64decode, proof)), *map(b64decode, roots)
    ),
}


@pytest.fixture(params=["python", "typescript"])
def check(request, tmp_path):
    """Takes cases of the form (expected, verifier, *arguments)."""

    def outcomes(cases):
        if request.param == "python":
            return [PYTHON[verifier](*arguments) for _, verifier, *arguments in cases]
        project = request.getfixturevalue("node_project")
        (tmp_path / "cases.json").write_text(json.dumps([case[1:] for case in cases]))
        script = shutil.copy(TYPESCRIPT / "test" / "verdicts.js", project)
        return json.loads(run("node", script, tmp_path / "cases.json", cwd=project))

    def compare(cases):
        assert cases
        assert outcomes(cases) == [expected for expected, *_ in cases]

    return compare


def test_the_transparency_dev_cases(check, shared_data):
    cases = json.loads((shared_data / "merkle-proofs.json").read_text())

    def arguments(case, *names):
        return [
            case[name] or [] if name == "proof" else "" if case[name] is None else str(case[name]) for name in names
        ]

    shapes = {
        "inclusion": ("included", "leafHash", "leafIdx", "treeSize", "proof", "root"),
        "consistency": ("consistent", "size1", "size2", "proof", "root1", "root2"),
    }
    for kind, (verifier, *names) in shapes.items():
        check([(not case["wantErr"], verifier, *arguments(case, *names)) for case in cases[kind]])


def test_the_servers_bundles_hold_and_changed_ones_do_not(check, memory):
    before = memory.get_log()
    written = memory.remember("契約は三月に更新する", scope="ada", metadata={"n": 1.5})
    found = memory.search("契約")
    search = memory.get_bundle(found.receipt_id).model_dump()
    bundle = memory.get_bundle(written.receipt_id, opening=True).model_dump()
    key, note = before.verifier_key, bundle["checkpoint"]
    name, size, *_ = note.split("\n")
    public_key = VerifierKey.parse(key).public_key
    other_log = VerifierKey("counterfoil/other", public_key)
    text, _, line = note.rpartition("— ")
    renamed = f"{text}— {other_log.name} {b64encode(other_log.key_id + b64decode(line.split()[1])[4:]).decode()}\n"
    changes = [
        (None, {}),
        (None, {"receipt": dict(reversed(bundle["receipt"].items()))}),
        (None, {"checkpoint": f"{note}— witness {b64encode(bytes(68)).decode()}\n"}),
        ("receipt_hash", {"receipt": None}),
        ("receipt_hash", {"leaf_index": "1"}),
        ("receipt_hash", {"receipt": {"text": "\ud800"}}),
        ("checkpoint_signature", {"checkpoint": note.replace(f"\n{size}\n", f"\n{size}0\n")}),
        ("checkpoint_signature", {"checkpoint": text}),
        ("checkpoint_signature", {"checkpoint": ""}),
        ("inclusion", {"receipt": bundle["receipt"] | {"action": "memory.delete"}}),
        ("inclusion", {"leaf_index": bundle["leaf_index"] + 1}),
        ("inclusion", {"leaf_index": -1}),
        ("inclusion", {"proof": bundle["proof"][1:]}),
        ("inclusion", {"proof": bundle["proof"] * 2}),
        ("inclusion", {"proof": ["not base64"]}),
        ("opening", {"opening": bundle["opening"] | {"values": {"scope": "bob"}}}),
        ("opening", {"opening": bundle["opening"] | {"values": {}}}),
        ("opening", {"opening": bundle["opening"] | {"salt": "none"}}),
    ]
    proof = memory.get_consistency_proof(before.size, to=int(size)).proof
    check(
        [
            *((expected, "bundle", bundle | change, key) for expected, change in changes),
            ("checkpoint_signature", "bundle", bundle, str(VerifierKey(name, public_key[::-1]))),
            ("checkpoint_origin", "bundle", bundle | {"checkpoint": renamed}, str(other_log)),
            (None, "bundle", search, f" {key}\n", {"salt": found.query_salt, "values": {"query": "契約"}}),
            ("opening", "bundle", search, key, {"salt": found.query_salt, "values": {"query": "更新"}}),
            (True, "consistency", before.checkpoint, note, proof, key),
            (False, "consistency", note, before.checkpoint, proof, key),
            (False, "consistency", before.checkpoint, note, proof[1:], key),
        ]
    )


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """A receipt's bundle and the log: at first, after a move, and after another. And the proof from first to last."""
    bundles, logs, api_key, source = [], [], None, None
    for _ in range(3):
        server = ServerProcess(tmp_path_factory.mktemp("moved"))
        if source:
            moving = ("workspace", "move", "Test", "--yes", "--grace-seconds", 0)
            done = counterfoil(*moving, "--data", source, "--to-data", server.data)
            assert done.returncode == 0, done.stderr
        with server:
            api_key = api_key or server.new_workspace().client().key
            with Counterfoil(server.url, api_key) as memory:
                bundles.append(memory.get_bundle(memory.remember(f"Stop {len(logs)}").receipt_id).model_dump())
                logs.append(memory.get_log())
                proof = memory.get_consistency_proof(logs[0].size, to=logs[-1].size).proof
        source = server.data
    return bundles, logs, proof


def test_handovers_are_followed_after_a_move(check, moved):
    bundles, logs, proof = moved
    first, second, third = (log.verifier_key for log in logs)
    checkpoints = logs[0].checkpoint, logs[2].checkpoint

    def with_log(key):
        return {"verifier_key": key, "handovers": logs[2].handovers}

    check(
        [
            *((None, "bundle", bundles[2], key) for key in (first, second, third)),
            *((None, "bundle", bundle, with_log(key)) for bundle in bundles for key in (first, third)),
            (None, "bundle", bundles[2], {"verifier_key": first, "handovers": logs[1].handovers}),
            ("checkpoint_signature", "bundle", bundles[2] | {"handovers": []}, first),
            ("checkpoint_signature", "bundle", bundles[1] | {"handovers": logs[2].handovers}, third),
            (True, "consistency", *checkpoints, proof, with_log(first)),
            (False, "consistency", *checkpoints, proof[1:], with_log(first)),
            (False, "consistency", *checkpoints, proof, first),
        ]
    )


def test_a_forged_handover_is_refused(check, moved, tmp_path):
    bundles, logs, _ = moved
    key, real = logs[0].verifier_key, logs[1].handovers[0]
    handover, forger = Handover.open(real), FileSigner(tmp_path / "forger")
    forgers_key = str(VerifierKey(handover.old_key.name, forger.public_key()))
    checkpoint = open_checkpoint(bundles[1]["checkpoint"], handover.new_key)
    forged = bundles[1] | {"checkpoint": sign_checkpoint(checkpoint, forger), "handovers": []}
    own = sign_handover(handover.checkpoint, forger, forger)
    text = real.partition("\n\n")[0].replace(str(handover.new_key), forgers_key) + "\n"
    half_signed = sign_note(text, handover.old_key.name, forger)
    both_lines = half_signed + real.partition("\n\n")[2]
    cases = [(None, "bundle", forged, forgers_key), ("receipt_hash", "bundle", forged | {"handovers": [7]}, key)]
    for notes in ([own], [real, own], [own, real], [half_signed], [both_lines], [forged["checkpoint"]], [""]):
        cases += [
            ("checkpoint_signature", "bundle", forged | {"handovers": notes}, key),
            ("checkpoint_signature", "bundle", forged, {"verifier_key": key, "handovers": notes}),
        ]
    check(cases)


def test_the_servers_webhook_calls_hold_and_changed_ones_do_not(check, memory, owner, api):
    with Receiver() as receiver:
        pattern = {"namespace_id": api.namespace_id}
        secret = memory.create_webhook(receiver.url, pattern, agent=new_agent(owner)["id"]).secret
        memory.add("Grüße aus Köln")
        [call] = receiver.wait_for(1)
    body, headers, then = call.body.decode(), call.headers, datetime.now(UTC) - timedelta(minutes=6)
    stale = {
        "webhook-timestamp": str(int(then.timestamp())),
        "webhook-signature": Webhook(secret).sign(call.id, then, body),
    }
    rotated = {"webhook-signature": f"v1,AAAA {headers['webhook-signature']}"}
    check(
        [
            ("memory.admitted", "webhook", body, {name.title(): value for name, value in headers.items()}, secret),
            ("memory.admitted", "webhook", body, headers | rotated, secret),
            ("InvalidSignature", "webhook", body + " ", headers, secret),
            ("InvalidSignature", "webhook", body, headers, "whsec_AAAA"),
            ("InvalidSignature", "webhook", body, headers | stale, secret),
            ("InvalidSignature", "webhook", body, headers | {"webhook-id": "another"}, secret),
            ("InvalidSignature", "webhook", body, headers | {"webhook-signature": "é"}, secret),
            ("InvalidSignature", "webhook", body, {}, secret),
        ]
    )
