import hashlib
import json
import os
import subprocess
import sys
from base64 import b64decode

import pytest
import rfc8785

from counterfoil.features.receipts.bundles import Bundle, OpenedBundle, Opening, verify_bundle
from counterfoil_client.verifier.merkle import verify_consistency
from counterfoil_client.verifier.notes import VerifierKey, open_checkpoint
from testkit.client import eventually, ok, refused


def sealed(api, receipt_id, **params):
    def answered():
        response = api.get(f"/v1/receipts/{receipt_id}/bundle", params=params)
        return response.status_code != 409 and ok(response)

    return eventually(answered)


def ids(api, **params):
    return [row["id"] for row in api.every_row("/v1/receipts", **params)]


def test_a_write_a_search_and_a_delete_are_listed_sealed_and_verified(api):
    written = api.accept("The vault code is marigold", metadata={"floor": 3})
    searched = api.search("vault code")
    deleted = ok(api.delete(f"/v1/memories/{written['memory_id']}"))
    newest_first = [each["receipt_id"] for each in (deleted, searched, written)]
    assert ids(api, limit=2)[:3] == newest_first
    assert ids(api, memory_id=written["memory_id"]) == newest_first[::2]
    assert ids(api, action="memory.recall") == [searched["receipt_id"]]
    assert ids(api, memory_id=written["memory_id"], action="memory.write") == [written["receipt_id"]]

    key = ok(api.get("/v1/log"))["verifier_key"]
    for receipt_id in newest_first:
        bundle = sealed(api, receipt_id)
        receipt = ok(api.get(f"/v1/receipts/{receipt_id}"))
        assert verify_bundle(Bundle(**bundle), key).verified
        assert (receipt["body"], receipt["leaf_index"]) == (bundle["receipt"], bundle["leaf_index"])
        assert receipt["hash"] == hashlib.sha256(b"\0" + rfc8785.dumps(receipt["body"])).hexdigest()
        assert "vault" not in json.dumps(bundle)

    bundle = Bundle(**sealed(api, searched["receipt_id"]))
    for query, holds in (("vault code", True), ("vault", False)):
        opening = Opening(salt=searched["query_salt"], values={"query": query})
        assert verify_bundle(bundle, key, opening).verified is holds
    refused(api.get(f"/v1/receipts/{searched['receipt_id']}/bundle?opening=true"), 400, "nothing_to_open")
    refused(api.get(f"/v1/receipts/{written['receipt_id']}/bundle?opening=true"), 404)


def test_an_opening_ties_a_receipt_to_its_text(api):
    text = "契約は三月に更新する。" * 1000
    bundle = sealed(api, api.accept(text, scope="customer-1", metadata={"n": 1.5})["receipt_id"], opening=True)
    key, values = ok(api.get("/v1/log"))["verifier_key"], bundle["opening"]["values"]
    assert (values["content"], values["scope"], json.loads(values["metadata"])) == (text, "customer-1", {"n": 1.5})
    assert verify_bundle(OpenedBundle(**bundle), key).verified
    values["content"] += "!"
    assert not verify_bundle(OpenedBundle(**bundle), key).verified


def test_the_log_proves_that_it_only_grew(api):
    before = ok(api.get("/v1/log"))
    key = VerifierKey.parse(before["verifier_key"])
    old = open_checkpoint(before["checkpoint"], key)
    new = open_checkpoint(sealed(api, api.search("anything")["receipt_id"])["checkpoint"], key)

    def between(start, end):
        return api.get("/v1/log/consistency", params={"from": start, "to": end})

    proof = [b64decode(each) for each in ok(between(old.size, new.size))["proof"]]
    assert before["size"] == old.size < new.size
    assert verify_consistency(old.size, new.size, proof, old.root, new.root)
    assert ok(between(0, new.size)) == ok(between(new.size, new.size)) == ok(between(0, 0)) == {"proof": []}
    for start, end, field in ((2, 1, "from"), (1, 10**30, "to"), (-1, 1, "from"), ("x", 1, "from")):
        assert refused(between(start, end), 400)["details"]["field"] == field


def test_a_key_sees_a_receipt_only_if_it_reaches_all_of_its_namespaces(api, owner, new_namespace):
    both = owner.new_key(api.namespace_id, other := new_namespace()["id"])
    ours, theirs = api.accept("ours")["receipt_id"], both.accept("theirs", namespace=other)["receipt_id"]
    across = both.search("anything")["receipt_id"]
    founding = ids(owner, action="workspace.create")[0]
    assert {ours, theirs, across, founding} & set(ids(api)) == {ours}
    assert {ours, theirs, across, founding} & set(ids(both)) == {ours, theirs, across}
    assert {ours, theirs, across} & set(ids(both, namespace=other)) == {theirs, across}
    for hidden in (theirs, across, founding):
        receipt_hash = ok(owner.get(f"/v1/receipts/{hidden}"))["hash"]
        refused(api.get(f"/v1/receipts/{hidden}"), 404)
        refused(api.get(f"/v1/receipts/{hidden}/bundle"), 404)
        refused(api.get("/api/proof/bundle", params={"hash": receipt_hash}), 404)


def test_receipts_keep_to_their_memorys_scope(owner, new_namespace):
    api = owner.new_key(new_namespace(require_scope=True)["id"])
    ada, bob = (api.accept("a note", scope=scope)["receipt_id"] for scope in ("ada", "bob"))
    refused(api.get("/v1/receipts"), 400, "scope_required")
    refused(api.get(f"/v1/receipts/{ada}"), 400, "scope_required")
    refused(api.get(f"/v1/receipts/{bob}/bundle?scope=ada&opening=true"), 404)
    assert ids(api, scope="ada") == [ada]
    assert ok(api.get(f"/v1/receipts/{ada}?scope=ada"))["id"] == ada


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/v1/receipts/nothing", 404),
        (f"/v1/receipts/{'x' * 2000}/bundle", 404),
        ("/v1/receipts?cursor=nonsense", 400),
        ("/v1/receipts?limit=0", 400),
        ("/v1/log/consistency", 400),
        ("/api/proof/verify?hash=xyz", 400),
        (f"/api/proof/verify?hash={'0' * 64}", 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_is_refused(api, path, status):
    refused(api.get(path), status)


def test_the_published_cli_accepts_a_receipt(api):
    def proof(command, key=api.key):
        settings = {"AGENTICS_BASE_URL": api.url, "AGENTICS_API_KEY": key}
        run = [sys.executable, "-c", "from agentics_you.cli import main; main()", "proof", command, receipt["hash"]]
        return subprocess.run(run, env=os.environ | settings, capture_output=True, text=True, timeout=60)

    receipt = ok(api.get(f"/v1/receipts/{api.accept('Proof of life')['receipt_id']}"))
    sealed(api, receipt["id"])
    verified = proof("verify")
    assert verified.returncode == 0, verified.stderr
    assert json.loads(verified.stdout)["verified"] is True
    assert json.loads(proof("bundle").stdout)["receipt"] == receipt["body"]
    assert "HTTP 401" in proof("verify", key="").stderr
