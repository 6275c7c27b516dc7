import pytest

from tests.ports.embedder_contract import EmbedderContract


class TestOnnxEmbedder(EmbedderContract):
    @pytest.fixture
    def model(self, embedder):
        return embedder
