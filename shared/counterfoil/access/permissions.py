"""What a route may ask of its caller, and the code that each kind of caller is refused with."""

from enum import Enum

from counterfoil.access.callers import Caller
from counterfoil.access.records import ApiKey, Role
from counterfoil.errors import Forbidden


class Permission(Enum):
    PUBLIC = "Needs no credential."
    READ = "Needs a key or a session."
    WRITE = "Needs a key that is not narrowed to `memory.read`, or the session of anyone but a viewer."
    EXPORT = "Needs a key not narrowed to `memory.read` or `memory.write`, or an owner's or admin's session."
    MANAGE_NAMESPACES = "Needs an owner's or admin's session, or a `workspace.admin` key. Manages namespaces."
    MANAGE_ACCESS = "Needs an owner's or admin's session, or a `workspace.admin` key."
    SEE_ACCESS = "Needs a session, or a `workspace.admin` key."
    PERSON = "Needs a session."
    ADMIN = "Needs an owner's or admin's session."
    OWNER = "Needs an owner's session."


_FOR_ADMINS = {Permission.EXPORT, Permission.MANAGE_NAMESPACES, Permission.MANAGE_ACCESS, Permission.ADMIN}


def authorize(caller: Caller, permission: Permission) -> None:
    if isinstance(caller.identity, ApiKey):
        _authorize_key(caller, caller.identity, permission)
    else:
        _authorize_role(caller.identity.role, permission)


def _authorize_role(role: Role, permission: Permission) -> None:
    if permission is Permission.WRITE and role == "viewer":
        raise Forbidden("read_only", "A viewer can read, and cannot change anything.")
    if permission in _FOR_ADMINS and role not in ("owner", "admin"):
        raise Forbidden("admin_required", "Only an owner or an admin can do this.")
    if permission is Permission.OWNER and role != "owner":
        raise Forbidden("workspace_role_required", "Only an owner can do this.", role="owner")


def _authorize_key(caller: Caller, key: ApiKey, permission: Permission) -> None:
    if permission in (Permission.READ, Permission.WRITE, Permission.EXPORT):
        if not caller.namespaces:
            raise Forbidden("key_has_no_namespaces", "This key is bound to no namespace. An admin can bind it.")
        narrowed_to = {"memory.read", "memory.write"}.intersection(key.scopes)
        if permission is Permission.WRITE and narrowed_to == {"memory.read"}:
            raise Forbidden("insufficient_scope", "This key can only read.", required_scope="memory.write")
        if permission is Permission.EXPORT and narrowed_to:
            raise Forbidden("insufficient_scope", "A key narrowed to memory.read or memory.write cannot export.")
    elif permission is Permission.MANAGE_NAMESPACES:
        if "workspace.admin" not in key.scopes:
            message = "Managing namespaces takes a signed-in admin, or a key with the workspace.admin scope."
            raise Forbidden("namespace_management_forbidden", message)
    elif not (permission in (Permission.MANAGE_ACCESS, Permission.SEE_ACCESS) and "workspace.admin" in key.scopes):
        raise Forbidden("user_session_required", "This takes a signed-in person, and not a key.")
