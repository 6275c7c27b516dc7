"""Describe the first workspace of a new backend, which `serve`, `mcp` or a deploy creates."""

import os

from counterfoil.domain.schemas import plain_errors
from counterfoil.features.admin.workspaces import WorkspaceCreated, WorkspaceIn

FIRST_OWNER = "owner@localhost"


def first_workspace(owner_email: str = FIRST_OWNER) -> WorkspaceIn:
    """Build the request for the first workspace. Its owner's password is COUNTERFOIL_OWNER_PASSWORD, if set."""
    password = os.environ.get("COUNTERFOIL_OWNER_PASSWORD") or None
    with plain_errors():
        return WorkspaceIn(name="My workspace", owner_email=owner_email, password=password)


def welcome_message(created: WorkspaceCreated, url: str) -> str:
    """Format the message that shows a new workspace's key, sign-in link and first two requests."""
    return f"""
Your workspace is ready. The key and the link are shown only this once.

  API key   {created.api_key}
  Sign in   {url}/console/#link={created.link_token}

Add a memory, then find it:

  curl {url}/v1/memories -H "Authorization: Bearer {created.api_key}" -d '{{"content": "Ada prefers aisle seats"}}'
  curl {url}/v1/memories/search -H "Authorization: Bearer {created.api_key}" -d '{{"query": "Where does Ada sit?"}}'
"""
