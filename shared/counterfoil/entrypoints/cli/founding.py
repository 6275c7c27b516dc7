"""The workspace that a new backend starts with, whether `serve`, `mcp` or a deploy makes it."""

import os

from counterfoil.entrypoints.cli.backends import plain_errors
from counterfoil.features.admin.workspaces import WorkspaceCreated, WorkspaceIn

FIRST_OWNER = "owner@localhost"


def first_workspace(owner_email: str = FIRST_OWNER) -> WorkspaceIn:
    password = os.environ.get("COUNTERFOIL_OWNER_PASSWORD") or None
    with plain_errors():
        return WorkspaceIn(name="My workspace", owner_email=owner_email, password=password)


def welcome(founded: WorkspaceCreated, url: str) -> str:
    return f"""
Your workspace is ready. The key and the link are shown only this once.

  API key   {founded.api_key}
  Sign in   {url}/console/#link={founded.link_token}

Add a memory, then find it:

  curl {url}/v1/memories -H "Authorization: Bearer {founded.api_key}" -d '{{"content": "Ada prefers aisle seats"}}'
  curl {url}/v1/memories/search -H "Authorization: Bearer {founded.api_key}" -d '{{"query": "Where does Ada sit?"}}'
"""
