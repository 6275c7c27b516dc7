"""The reference pages keep up with the settings and the routes."""

import re

import yaml

from counterfoil.adapters.aws.settings import AwsSettings
from counterfoil.adapters.local.backend import LocalSettings
from infra.settings import StackSettings
from tests.support.pages import ROOT

SOURCES = ("shared/counterfoil", "sdk/python/src", "infra", "functions")
# A name that ends in an underscore is the start of one that is put together.
_WHOLE_NAME = re.compile(r"\bCOUNTERFOIL_([A-Z_]*[A-Z])\b")


def test_the_settings_page_has_every_setting_and_no_other():
    declared = {name.upper() for kind in (LocalSettings, AwsSettings, StackSettings) for name in kind.model_fields}
    code = "".join(path.read_text("utf-8") for folder in SOURCES for path in (ROOT / folder).rglob("*.py"))
    page = (ROOT / "docs/reference/settings.md").read_text("utf-8")
    first_cells = " ".join(re.findall(r"^\| ([^|]*)\|", page, re.MULTILINE))

    listed = {*re.findall(r"`([A-Z_]+)`", first_cells), *_WHOLE_NAME.findall(page)}

    assert listed == declared | set(_WHOLE_NAME.findall(code))


def test_every_route_that_the_api_page_names_is_served():
    paths = yaml.load((ROOT / "openapi.yaml").read_text("utf-8"), yaml.CSafeLoader)["paths"]
    served = {(method.upper(), re.sub(r"\{\w+\}", "{id}", path)) for path in paths for method in paths[path]}

    named = set(
        re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/[^`?]+)", (ROOT / "docs/reference/api.md").read_text("utf-8"))
    )

    assert named
    assert named <= served
