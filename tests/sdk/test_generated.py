from sdk.generate.files import generated_files


def test_the_generated_files_follow_openapi_yaml():
    stale = [path.name for path, text in generated_files().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `make sdk`"
