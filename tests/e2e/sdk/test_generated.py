"""The generated files in the repository are what `make sdk` would write."""

from sdk.generate.files import generated_files


def test_the_generated_files_follow_openapi_yaml(node_project):
    generated = generated_files(node_project / "source")
    stale = [path.name for path, text in generated.items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `make sdk`"
