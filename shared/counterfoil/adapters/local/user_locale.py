"""Reads the language of the user's locale, on Linux, macOS and Windows."""

import locale
import os
import plistlib
import re
import sys
from pathlib import Path
from xml.parsers.expat import ExpatError

_NO_LANGUAGE = ("", "c", "posix")


def non_english_locale() -> str | None:
    """Return the user's locale, such as `de_DE.UTF-8`, unless it is English, C, POSIX or unset."""
    override = os.environ.get("LC_ALL")
    if override and _language(override) in _NO_LANGUAGE:
        return None
    messages = override or os.environ.get("LC_MESSAGES") or os.environ.get("LANG") or _system_locale()
    preferred = os.environ.get("LANGUAGE", "").partition(":")[0]
    return next((each for each in (messages, preferred) if _language(each) not in (*_NO_LANGUAGE, "en")), None)


def _language(name: str) -> str:
    language = re.split(r"[-_.@]", name.strip().lower())[0]
    # macOS terminals can set a bare encoding, and Windows spells languages out.
    return {"utf": "", "utf8": "", "english": "en"}.get(language, language)


def _system_locale() -> str:
    """Return the desktop's language. Windows, and programs that macOS starts outside a terminal, have no `LANG`."""
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        try:
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return str(plistlib.loads(preferences)["AppleLanguages"][0])
        except (OSError, ValueError, LookupError, ExpatError):
            return ""
    return ""
