"""The known answers are the examples of Go's golang.org/x/mod/sumdb/note and of the C2SP specifications."""

from base64 import b64decode, b64encode

import pytest

from counterfoil.features.receipts.notes import sign_checkpoint, sign_note
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey, open_checkpoint, open_note

GO_KEY = "PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW"
GO_TEXT = "If you think cryptography is the answer to your problem,\nthen you don't know what your problem is.\n"
GO_LINE = (
    "— PeterNeumann x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM=\n"
)
GO_NOTE = f"{GO_TEXT}\n{GO_LINE}"
OTHER_KEY = "EnochRoot+af0cfe78+ATtqJ7zOtqQtYqOo0CpvDXNlMhV3HeJDpjrASKGLWdop"
OTHER_LINE = (
    "— EnochRoot rwz+eBzmZa0SO3NbfRGzPCpDckykFXSdeX+MNtCOXm2/5n2tiOHp+vAF1aGrQ5ovTG01oOTGwnWLox33WWd1RvMc+QQ=\n"
)
ROOT = "CsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I="


def test_signing_reproduces_gos_key_and_note(note_signer):
    assert str(VerifierKey("PeterNeumann", note_signer.public_key())) == GO_KEY
    assert sign_note(GO_TEXT, "PeterNeumann", note_signer) == GO_NOTE


@pytest.mark.parametrize("key", [GO_KEY, OTHER_KEY, f" {GO_KEY}\r\n"])
def test_either_signer_opens_a_note_with_two_signatures(key):
    assert open_note(GO_NOTE + OTHER_LINE, VerifierKey.parse(key)) == GO_TEXT


def test_text_may_hold_empty_lines_and_a_key_may_hold_a_plus(note_signer):
    key = VerifierKey("例え.jp/log", note_signer.public_key())
    assert open_note(sign_note("a\n\nb\n\n", key.name, note_signer), key) == "a\n\nb\n\n"
    with_plus = VerifierKey("log", b"\xef\xbe\xfb" * 10 + b"\0\0")
    assert str(with_plus).count("+") > 2
    assert VerifierKey.parse(str(with_plus)) == with_plus


def test_no_change_to_one_character_of_a_key_is_accepted():
    for at, character in enumerate(GO_KEY):
        with pytest.raises(NoteError):
            VerifierKey.parse(GO_KEY[:at] + chr(ord(character) + 1) + GO_KEY[at + 1 :])


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        (GO_TEXT, "an empty line"),
        (GO_NOTE[:-1], "end with a newline"),
        (GO_NOTE.replace("\n", "\r\n"), "U\\+000D"),
        ("\ud83e" + GO_NOTE, "U\\+D83E"),
        (GO_NOTE.replace("—", "-"), "em dash"),
        (GO_NOTE + "— other !!!!\n", "base64"),
        (GO_NOTE + "— other AAAA\n", "too short"),
        (GO_NOTE + OTHER_LINE * 100, "more than 100"),
        (f"{GO_TEXT}\n{OTHER_LINE}", "no signature by"),
        (GO_NOTE.replace("answer", "key"), "does not match"),
        (GO_NOTE + GO_LINE.replace("ZJku", "ZJkv"), "does not match"),
    ],
    ids=range(11),
)
def test_a_faulty_note_is_refused_with_its_cause(note, cause):
    with pytest.raises(NoteError, match=cause):
        open_note(note, VerifierKey.parse(GO_KEY))


@pytest.mark.parametrize(
    ("text", "name"), [("a", "log"), ("a\t\n", "log"), ("a\n", ""), ("a\n", "a b"), ("a\n", "a+b")]
)
def test_what_could_not_be_opened_is_not_signed(text, name, note_signer):
    with pytest.raises(NoteError):
        sign_note(text, name, note_signer)


def test_the_specifications_checkpoint_round_trips(note_signer):
    text = f"example.com/behind-the-sofa\n20852163\n{ROOT}\n"
    checkpoint = Checkpoint("example.com/behind-the-sofa", 20852163, b64decode(ROOT))
    assert checkpoint.text == text
    assert Checkpoint.parse(text + "an extension\n") == checkpoint
    key = VerifierKey(checkpoint.origin, note_signer.public_key())
    assert open_checkpoint(sign_checkpoint(checkpoint, note_signer), key) == checkpoint


def test_a_checkpoint_of_another_log_is_refused(note_signer):
    with pytest.raises(NoteError, match="of the log 'theirs'"):
        open_checkpoint(
            sign_note(f"theirs\n1\n{ROOT}\n", "ours", note_signer), VerifierKey("ours", note_signer.public_key())
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("log\n1\n", "each on a line"),
        (f"log\n1\n{ROOT}", "each on a line"),
        (f"\n1\n{ROOT}\n", "no empty line"),
        *((f"log\n{size}\n{ROOT}\n", "size must be") for size in ("01", "-1", "１", "1 ", 2**64)),
        (f"log\n1\n{ROOT[:-1]}\n", "base64"),
        (f"log\n1\n{b64encode(b'short').decode()}\n", "5 bytes"),
    ],
)
def test_a_faulty_checkpoint_is_refused_with_its_cause(text, cause):
    with pytest.raises(NoteError, match=cause):
        Checkpoint.parse(text)
