import pytest

from counterfoil.local.blobs import FileBlobs
from tests.ports.blobs_contract import BlobsContract


class TestFileBlobs(BlobsContract):
    @pytest.fixture
    def blobs(self, tmp_path):
        return FileBlobs(tmp_path / "blobs")
