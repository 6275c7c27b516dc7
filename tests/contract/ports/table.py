"""What every Table adapter must do. A subclass provides a `table` fixture."""

import uuid

import pytest

from counterfoil.ports.table import Add, Check, ConditionFailed, Delete, Expect, Key, Put


class TableContract:
    @pytest.fixture
    def key(self):
        partition = uuid.uuid4().hex
        return lambda sort: Key(partition, sort)

    def test_an_item_comes_back_as_put(self, table, key):
        write = Put(key("é#🦊"), '{"n": 1e60, "nul": "\x00"}', discard_after=4_000_000_000)
        table.transact([write, Put(key("empty"))])
        assert table.get(write.key) == (write.key, write.body, write.revision, {}, 4_000_000_000)
        assert table.get(key("empty")).body == ""
        assert table.get(key("other")) is None

    def test_a_key_that_cannot_be_stored_finds_nothing(self, table, key):
        impossible = [key("x" * 2000), key(""), Key("p" * 3000, "s")]
        assert [table.get(each) for each in impossible] == [None] * 3
        assert table.get_many(impossible) == table.get_many([]) == {}
        assert table.query("p" * 3000, limit=1) == []

    def test_many_keys_are_read_at_once(self, table, key):
        table.transact([Put(key(f"{number}"), str(number)) for number in range(0, 250, 10)])
        found = table.get_many(key(f"{number % 250}") for number in range(300))
        assert sorted(int(item.body) for item in found.values()) == list(range(0, 250, 10))

    def test_a_query_reads_a_range_in_either_order(self, table, key):
        table.transact([Put(key(sort)) for sort in ["a", "b#1", "b#2", "b#é", "b#🦊", "c"]])

        def sorts(limit=10, **options):
            return [item.key.sort for item in table.query(key("").partition, limit=limit, **options)]

        assert sorts() == ["a", "b#1", "b#2", "b#é", "b#🦊", "c"]
        assert sorts(prefix="b#", after="b#1", limit=2) == ["b#2", "b#é"]
        assert sorts(prefix="b#", descending=True, limit=2) == ["b#🦊", "b#é"]
        assert sorts(after="b#2", descending=True) == ["b#1", "a"]
        assert sorts(after="b#15") == ["b#2", "b#é", "b#🦊", "c"]
        assert (
            sorts(prefix="b#", after="a") == sorts(prefix="b#", after="z", descending=True)[::-1] == sorts(prefix="b#")
        )
        assert sorts(prefix="b#", after="z") == sorts(prefix="b#", after="a", descending=True) == []

    def test_a_query_is_not_cut_short_by_large_items(self, table, key):
        table.transact([Put(key(str(number)), "x" * 300_000) for number in range(6)])
        assert len(table.query(key("").partition, limit=10)) == 6

    def test_a_failed_condition_is_named_and_changes_nothing(self, table, key):
        held = Put(key("held"), "first")
        table.transact([held])
        for failing in [
            Put(held.key, "second", Expect.ABSENT),
            Put(held.key, "second", "another revision"),
            Delete(held.key, "another revision"),
            Check(held.key, Expect.ABSENT),
            Put(key("missing"), "", held.revision),
            Delete(key("missing"), Expect.PRESENT),
        ]:
            with pytest.raises(ConditionFailed) as failure:
                table.transact([Put(key("bystander")), Add(key("count"), {"n": 1}), failing])
            assert failure.value.keys == {failing.key}
        assert [item.body for item in table.query(held.key.partition, limit=10)] == ["first"]

    def test_conditions_that_hold_let_everything_through(self, table, key):
        writes = [Put(key(sort), "old") for sort in "abc"]
        table.transact(writes)
        a, b, c = writes
        table.transact(
            [
                Put(a.key, "new", a.revision),
                Delete(b.key, Expect.PRESENT),
                Check(c.key, c.revision),
                Check(key("d"), Expect.ABSENT),
                Delete(key("e")),
            ]
        )
        assert [(item.key.sort, item.body) for item in table.query(a.key.partition, limit=10)] == [
            ("a", "new"),
            ("c", "old"),
        ]
        assert table.get(a.key).revision != a.revision

    def test_counts_add_up_inside_and_outside_transactions(self, table, key):
        assert table.add(Add(key("count"), {"a": 2, "b-c": 1}, discard_after=4_000_000_000)) == {"a": 2, "b-c": 1}
        table.transact([Add(key("count"), {"a": -3})])
        assert table.get(key("count")).counts == {"a": -1, "b-c": 1}

    def test_what_dynamodb_refuses_is_refused(self, table, key):
        for writes in [
            [Put(key(str(number))) for number in range(101)],
            [Put(key("twice")), Delete(key("twice"))],
            [Put(key("large"), "é" * 200_001)],
            [Put(key(str(number)), "x" * 390_000) for number in range(11)],
            [Put(key("k" * 1025))],
        ]:
            with pytest.raises(ValueError, match=r"transaction|item|key"):
                table.transact(writes)
        assert table.query(key("").partition, limit=1) == []
