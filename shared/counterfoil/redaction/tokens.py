"""Secrets that can be told by their own format: API keys, JWTs and PEM private keys."""

import re
from collections.abc import Iterator

from counterfoil.redaction.kinds import Span

# Each format either has a bounded length or cannot fail after an unbounded run, which keeps the search linear.
_FORMATS = (
    r"(?:ak|agk_mcp|agt|ses|inv|vk)_[A-Za-z0-9]{20,}",  # Counterfoil
    r"whsec_[A-Za-z0-9+/]{20,}={0,2}",  # Standard Webhooks
    r"(?P<dashed>sk-[\w-]{20,})",  # OpenAI, Anthropic and many that imitate them
    r"[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",  # Stripe
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",  # AWS
    r"ABSK[A-Za-z0-9+/]{60,}={0,2}",  # Amazon Bedrock
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}",  # GitHub
    r"gl(?:pat|dt|rt|ptt)-[\w-]{20,}(?:\.\w{2}\.\w{9})?",  # GitLab
    r"(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{10,}",  # Slack
    r"hooks\.slack\.com/(?:services|workflows|triggers)/[\w/]{20,}",
    r"discord(?:app)?\.com/api/webhooks/\d{1,24}/[\w-]{20,}",
    r"AIza[\w-]{35,}|ya29\.[\w.-]{19,}[\w-]|GOCSPX-[\w-]{20,}",  # Google
    r"SG\.[\w-]{16,32}\.[\w-]{16,}",  # SendGrid
    r"(?:hf|npm|gsk|r8|lin_api|ntn|shpat|shpss|shpca|do[opr]_v1|sbp)_[A-Za-z0-9]{30,}",
    r"(?:xai|pplx)-[A-Za-z0-9]{40,}",
    r"pypi-AgE[\w-]{40,}",
    r"hv[sb]\.[\w-]{24,}",  # Vault
    r"dapi[0-9a-f]{32}\b|SK[0-9a-f]{32}\b",  # Databricks, Twilio
    r"(?:bot)?\d{8,10}:AA[\w-]{33}",  # Telegram
    r"AGE-SECRET-KEY-1[A-Z0-9]{58}",
    r"(?<![_-])eyJ[\w-]{8,}+(?:\.[\w-]*+){1,3}\.[\w-]+",  # JWS and JWE
    r"(?<![_-])eyJ[\w-]{8,}+\.eyJ[\w-]++\.",  # an unsigned JWT
)
# A key starts a word, or follows an escape as in a logged "\n" or a URL's "%20".
_TOKEN = re.compile(rf"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[23][0-9A-D]))(?:{'|'.join(_FORMATS)})", re.ASCII)
_RANDOM_LOOKING = re.compile(r"[A-Za-z0-9]{20}|[a-z0-9][A-Z]")

_PEM_LABEL = r"[A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----"
_PRIVATE_KEY = re.compile(
    rf"""-----BEGIN {_PEM_LABEL}(?:"""
    rf"""(?:[^-]++|-(?!----))*-----END {_PEM_LABEL}"""
    r"""|(?:(?:\s|\\[nr]){0,16}[A-Za-z0-9+/=]{16,})+)"""  # a paste that was cut short
)


def find_tokens(text: str) -> Iterator[Span]:
    for match in _TOKEN.finditer(text):
        # "sk-learn-notes-for-the-spring-term" is a slug.
        if not match["dashed"] or _RANDOM_LOOKING.search(match[0]):
            yield match.span()
    for match in _PRIVATE_KEY.finditer(text):
        yield match.span()
