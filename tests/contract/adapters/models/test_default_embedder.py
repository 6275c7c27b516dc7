import pytest

from tests.contract.ports.embedder import EmbedderContract


class TestOnnxEmbedder(EmbedderContract):
    @pytest.fixture
    def model(self, embedder):
        return embedder
