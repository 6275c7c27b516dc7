from pathlib import Path

from openapi_spec_validator import validate

from counterfoil.entrypoints.http.openapi import describe, openapi_yaml


def test_the_committed_description_is_what_the_routes_declare():
    committed = (Path(__file__).parents[4] / "openapi.yaml").read_text(encoding="utf-8")
    assert committed == openapi_yaml(), "run `make openapi`"


def test_the_description_is_valid_and_says_what_each_route_does():
    description = describe()
    validate(description)
    assert all(operation["summary"] for path in description["paths"].values() for operation in path.values())
