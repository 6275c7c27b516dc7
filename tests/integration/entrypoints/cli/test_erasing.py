def test_deleting_a_namespace_asks_before_it_erases_forgotten_memories(cli, owner):
    old = owner.new_key(owner.new_namespace("old")["id"])
    old.delete(f"/v1/memories/{old.accept('A note')['memory_id']}")
    cli.login()
    assert "memories (1) for good" in cli("namespaces", "delete", "old", code=2).err
    assert cli.json("namespaces", "delete", "old", "--yes")["deleted"]


def test_a_scope_whose_only_memory_has_moved_out_can_be_erased(cli, api):
    api.patch(
        f"/v1/memories/{api.accept('Of Ada', scope='ada')['memory_id']}", json={"scope": "bo", "content": "Of Bo"}
    )
    assert "the past of 1 memory now in another scope" in cli.fails(2, "erase", "ada")
