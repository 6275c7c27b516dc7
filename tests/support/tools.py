"""Skips a test when a program that it needs is missing. In CI the test fails instead, so that none goes unrun."""

import os
from contextlib import contextmanager

import pytest

from testkit.tools import MissingTool, tool


def require_tools(*names):
    """Skip the test, or fail it in CI, unless each of these programs is on PATH."""
    with skip_if_tool_missing():
        for name in names:
            tool(name)


@contextmanager
def skip_if_tool_missing():
    """Like `require_tools`, for code that looks up its own programs with `testkit.tools.tool`."""
    try:
        yield
    except MissingTool as missing:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(missing))
