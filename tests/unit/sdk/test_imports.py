"""The server imports the SDK's verifier, also on Lambda, where the rest of the SDK and httpx are missing."""

import subprocess
import sys


def test_the_verifier_loads_no_other_part_of_the_sdk():
    program = "import sys, counterfoil_client.verifier.bundles; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert not loaded & {"httpx", "pydantic"}
    assert {name.split(".")[1] for name in loaded if name.startswith("counterfoil_client.")} == {"verifier"}
