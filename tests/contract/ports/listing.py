"""What every Listing must do. Subclass `ListingContract`, and give it the fixtures `index` and `embedder`.

Entries are written through `index`. Override the fixture `listing` if that is another object.
"""

import pytest

from counterfoil.domain.text.terms import parse_text_query
from tests.contract.ports.index import Workspace, any_of, filter_cases


class ListingContract:
    @pytest.fixture
    def listing(self, index):
        return index

    @pytest.fixture
    def space(self, index, embedder, listing):
        return Workspace(index, embedder, listing)

    def test_an_empty_workspace_lists_nothing(self, space):
        assert space.listed() == space.listed("word") == set()

    def test_list_queries_agree_with_our_own_matching(self, space):
        texts = {
            "deploy": "blue-green rollout for api/v2",
            "colours": "green and blue canaries",
            "chinese": "我们把发票存放在仓库里",
            "japanese": "来週の会議は大阪で開きます",
            "ligature": "o\ufb03ce \ufb01les at the Café",
            "hindi": "हिन्दी भाषा 🦊",
            "pages": "the first page ends with amber\fmeadow starts the second",
            "code": "call resolveShippingQuote in C# v3.14.2 at 10.0.4.17",
            "wordless": "???",
        }
        space.add(**texts)
        queries = ["blue-green OR canary", "blue-green", "api/v2", "rollout -green", "-green", "-blue -office", "发票"]
        queries += ["会議", "阪", "office cafe", "भाषा", "🦊", '"amber meadow"', "first second", "first -second"]
        queries += ['"open', "a:(b", "c++", "50%", "the of and", "???", "OR", "-", '""', "amber OR -blue", "a\0b", "*"]
        queries += ['"shipping quote"', '"17 resolve"', "resolveShippingQuote", "C#", "C", "3.14.2", "10.0.17.4"]
        for q in queries:
            assert space.listed(q) == {name for name, text in texts.items() if parse_text_query(q).matches(text)}, q
        assert space.listed('"amber meadow"') == {"pages"}
        assert space.listed("发票") == {"chinese"}

    def test_filters_agree_with_our_own_recheck(self, space):
        for selection, expected in filter_cases(space):
            assert space.listed(None, selection) == expected, selection

    def test_lists_page_newest_first(self, space):
        entries = [space.entry(f"m{at}", "one\ftwo") for at in range(7)]
        space.put(*entries[3:], *entries[:3])

        def page(**options):
            return [each.entry_id for each in space.listing.newest(space.selection(), None, **options)]

        assert page(limit=3) == ["m6", "m5", "m4"]
        assert page(limit=3, skip=5) == ["m1", "m0"]
        assert page(limit=2, before=entries[4].position) == ["m3", "m2"]
        assert page(limit=2, skip=7) == []

    def test_only_the_newest_version_is_listed(self, space):
        old = space.entry("a", "walnut\fledger\fpages", tags={"old"})
        space.put(old)
        space.put(space.entry("a", "quince jam", version=3))
        space.put(old, space.entry("b", "written after it"))
        space.wait_until(lambda: not space.shown("walnut OR ledger"))
        assert not space.listed("walnut OR ledger")
        assert space.listed("quince") == {"a"}
        assert space.listed(None, space.selection(any_of("old"))) == set()

    def test_a_deleted_memory_is_not_listed_in_any_version(self, space):
        space.put(
            space.entry("a", "new\ftext", version=2), space.entry("a", "old", entry_id="a@1"), space.entry("b", "x")
        )
        space.index.delete(space.id, ["a", "unknown"])
        space.wait_until(lambda: space.shown() == {"b"})
        assert space.listed() == {"b"}

    def test_workspaces_and_namespaces_are_listed_apart(self, space):
        space.add(a="locker is north", b="the north gate is shut")
        stranger = Workspace(space.index, space.embedder, space.listing)
        stranger.add(a="locker is south", c="locker locker")
        space.put(space.entry("hidden", "locker room", namespace_id="other"))
        assert space.listed("south") == set()
        space.index.delete(stranger.id, ["a"])
        stranger.wait_until(lambda: stranger.shown() == {"c"})
        assert stranger.listed() == {"c"}
        assert space.listed() == {"a", "b"}
