from concurrent.futures import ThreadPoolExecutor

import pytest

from counterfoil.adapters.local.signer import FileSigner
from counterfoil.domain.errors import Unavailable
from tests.contract.ports.signer import SignerContract


@pytest.fixture
def path(tmp_path):
    return tmp_path / "keys" / "signing.pem"


class TestFileSigner(SignerContract):
    @pytest.fixture
    def open_signer(self, path):
        return lambda: FileSigner(path)


def test_racing_starts_agree_on_one_private_file(path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: FileSigner(path).public_key(), range(8)))) == 1
    assert list(path.parent.iterdir()) == [path]
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_damaged_key_is_reported_and_kept(path):
    path.parent.mkdir()
    path.write_text("half a key")
    with pytest.raises(Unavailable, match="Restore it from a backup"):
        FileSigner(path)
    assert path.read_text() == "half a key"
