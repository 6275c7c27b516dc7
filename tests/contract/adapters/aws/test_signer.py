import pytest

from counterfoil.adapters.aws.signer import KmsSigner
from counterfoil.domain.errors import Unavailable
from tests.contract.ports.signer import SignerContract

pytestmark = pytest.mark.aws


@pytest.fixture(scope="module")
def kms(ministack):
    return ministack.client("kms")


def new_key(kms, spec="ECC_NIST_EDWARDS25519"):
    return kms.create_key(KeySpec=spec, KeyUsage="SIGN_VERIFY")["KeyMetadata"]["KeyId"]


class TestKmsSigner(SignerContract):
    @pytest.fixture
    def open_signer(self, kms):
        key_id = new_key(kms)
        return lambda: KmsSigner(kms, key_id)


def test_a_disabled_key_is_an_outage(kms):
    key_id = new_key(kms)
    kms.disable_key(KeyId=key_id)
    with pytest.raises(Unavailable, match="DisabledException"):
        KmsSigner(kms, key_id).sign(b"checkpoint")


def test_a_key_of_another_kind_is_named_as_the_cause(kms):
    with pytest.raises(Unavailable, match="ECC_NIST_EDWARDS25519"):
        KmsSigner(kms, new_key(kms, "ECC_NIST_P256")).public_key()
