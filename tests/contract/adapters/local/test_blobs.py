import os

import pytest

from counterfoil.adapters.local.blobs import FileBlobs
from counterfoil.domain.errors import Unavailable
from tests.contract.ports.blobs import BlobsContract
from tests.support.faults import failing


class TestFileBlobs(BlobsContract):
    @pytest.fixture
    def blobs(self, tmp_path):
        return FileBlobs(tmp_path / "blobs")

    def test_a_put_that_fails_leaves_no_file(self, blobs, tmp_path):
        with failing(os, "fsync", error=OSError(28, "No space left on device")), pytest.raises(Unavailable):
            blobs.put("folder/name", b"text")
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
