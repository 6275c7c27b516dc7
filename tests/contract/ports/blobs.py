"""What every Blobs adapter does. Subclass it, and give it a `blobs` fixture that starts empty."""

from concurrent.futures import ThreadPoolExecutor

import pytest


class BlobsContract:
    @pytest.mark.parametrize("data", [b"", bytes(range(256)), b"x" * 2_000_000], ids=["empty", "binary", "large"])
    def test_bytes_come_back_unchanged(self, blobs, data):
        blobs.put("w/m/1", data)
        assert (blobs.get("w/m/1"), blobs.size("w/m/1")) == (data, len(data))

    def test_a_missing_blob_is_none_and_can_be_deleted(self, blobs):
        blobs.delete("w/m/1")
        blobs.delete_folder("w/m")
        assert (blobs.get("w/m/1"), blobs.size("w/m/1")) == (None, None)

    def test_a_put_replaces_and_a_delete_removes_only_its_own(self, blobs):
        blobs.put("w/m/1", b"first and longer")
        blobs.put("w/m/1", b"second")
        blobs.put("w/m/10", b"other")
        assert blobs.get("w/m/1") == b"second"
        blobs.delete("w/m/1")
        assert (blobs.get("w/m/1"), blobs.size("w/m/1"), blobs.get("w/m/10")) == (None, None, b"other")

    def test_deleting_a_folder_spares_names_that_only_start_alike(self, blobs):
        names = ["w/m/1", "w/m/deep/2", "w/m2/1", "v/m/1"]
        for name in names:
            blobs.put(name, b"x")
        assert sorted(blobs.names("w/m")) == ["w/m/1", "w/m/deep/2"]
        blobs.delete_folder("w/m")
        assert list(blobs.names("w/m")) == []
        assert [name for name in names if blobs.get(name)] == ["w/m2/1", "v/m/1"]

    def test_odd_names_stay_apart(self, blobs):
        names = [f"w/{part}" for part in ("a b", "a+b", "a%20b", "a?b=c", "a#b", "a&<b>", "a.b", "会議")]
        for name in names:
            blobs.put(name, name.encode())
        assert [blobs.get(name).decode() for name in names] == names
        assert sorted(blobs.names("w")) == sorted(names)
        blobs.delete_folder("w")
        assert not any(blobs.get(name) for name in names)

    def test_racing_writers_never_leave_a_mixture(self, blobs):
        versions = [bytes([number]) * 100_000 for number in range(8)]

        def write_then_read(data):
            blobs.put("w/m/1", data)
            return blobs.get("w/m/1")

        with ThreadPoolExecutor(8) as pool:
            assert set(pool.map(write_then_read, versions)) <= set(versions)
