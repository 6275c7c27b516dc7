import ctypes
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from counterfoil.adapters.local.user_locale import non_english_locale


@pytest.fixture(autouse=True)
def _no_locale(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", "linux")


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, None),
        ({"LANG": "C.UTF-8"}, None),
        ({"LANG": "POSIX"}, None),
        ({"LANG": "en_DE.UTF-8"}, None),
        ({"LANG": "English_United States.1252"}, None),
        ({"LANG": "de_DE.UTF-8"}, "de_DE.UTF-8"),
        ({"LANG": "ca_ES@valencia", "LC_ALL": ""}, "ca_ES@valencia"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "ja_JP"}, "ja_JP"),
        ({"LANG": "de_DE", "LC_MESSAGES": "de_DE", "LC_ALL": "en_GB"}, None),
        ({"LANG": "C.UTF-8", "LANGUAGE": "es:en"}, "es"),
        ({"LANG": "en_US", "LANGUAGE": "en:es"}, None),
        ({"LANG": "de_DE", "LANGUAGE": "de", "LC_ALL": "C"}, None),
    ],
)
def test_variables_count_in_their_usual_order(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert non_english_locale() == expected


def test_macos_gives_its_preferred_language(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert non_english_locale() is None
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLanguages": ["ja-JP", "en-US"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(preferences)
    assert non_english_locale() == "ja-JP"


@pytest.mark.parametrize(("language_id", "expected"), [(0x0407, "de_DE"), (0x0409, None)])
def test_windows_gives_its_display_language(monkeypatch, language_id, expected):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: language_id)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    found = non_english_locale()
    assert (found and found.replace("-", "_")) == expected
