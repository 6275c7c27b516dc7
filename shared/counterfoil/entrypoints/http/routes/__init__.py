"""The routes. Each folder is a group, which on AWS is one Lambda; each module in it declares its `routes`.

A group's `NEEDS` names the parts that its routes use, and its Lambda is granted only those.
"""

import pkgutil
from importlib import import_module
from typing import Literal

from counterfoil.entrypoints.http.routing import Router

Need = Literal["table", "read_blobs", "write_blobs", "read_index", "embedder", "reranker", "public_key"]


def groups() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]


def needs_of(group: str) -> set[Need]:
    needs: set[Need] = import_module(f"{__name__}.{group}").NEEDS
    return needs


def routes_of(group: str) -> list[Router]:
    package = import_module(f"{__name__}.{group}")
    modules = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(module.name).routes for module in modules]


def all_routes() -> list[Router]:
    return [router for group in groups() for router in routes_of(group)]
