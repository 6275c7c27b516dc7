"""The interfaces that code declares: the commands and the Python SDK."""

import inspect
import types
import typing
from pkgutil import resolve_name

from pydantic import BaseModel

import counterfoil_client

_IN_SUBMODULES = ("langgraph:CounterfoilStore", "strands:memory_tools", "receipts:Verdict", "webhooks:WebhookEvent")


def commands(command, name="counterfoil"):
    interface = {name: {}}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        facts = {
            "accepts": _types(each.type_descriptor.annotation),
            "required": each.required,
            "repeats": each.multiple or each.nargs == -1 or None,
            "default": each.default if isinstance(each.default, str | int | float) else None,
        }
        if each in arguments:
            interface[f"{name} > argument {arguments.index(each) + 1}"] = facts
        else:
            spellings = [*each.opts, *each.secondary_opts, *filter(None, [each.envvar])]
            interface[f"{name} > {each.opts[0]}"] = facts | {"spellings": spellings}
    for word, inner in getattr(command, "commands", {}).items():
        interface |= commands(inner, f"{name} {word}")
    return interface


def python_sdk():
    interface = {}
    for name in counterfoil_client.__all__:
        interface |= described(name, getattr(counterfoil_client, name))
    for name in _IN_SUBMODULES:
        interface |= described(name, resolve_name(f"counterfoil_client.{name}"))
    return interface


def described(name, thing):
    if inspect.isfunction(thing):
        return _function(name, thing)
    if typing.is_typeddict(thing) or (inspect.isclass(thing) and issubclass(thing, BaseModel)):
        # These follow openapi.yaml, whose check covers their fields' types.
        return {name: {"fields": sorted(getattr(thing, "model_fields", None) or thing.__annotations__)}}
    interface = {name: {}}
    if inspect.isclass(thing):
        interface[name]["is a"] = [base.__name__ for base in thing.__mro__[1:] if issubclass(base, Exception)]
    for part, inner in inspect.getmembers(thing):
        backend = thing.__name__ if inspect.ismodule(thing) else "counterfoil_client"
        is_ours = (getattr(inner, "__module__", None) or "").startswith(backend)
        if isinstance(inner, property) or (is_ours and (part == "__init__" or not part.startswith("_"))):
            interface |= {f"{name}.{part}": {}} if isinstance(inner, property) else described(f"{name}.{part}", inner)
    return interface


def _function(name, function):
    signature = inspect.signature(function)
    interface = {name: {"gives": _types(signature.return_annotation), "awaited": inspect.iscoroutinefunction(function)}}
    for place, each in enumerate(each for each in signature.parameters.values() if each.name != "self"):
        if typing.get_origin(each.annotation) is typing.Unpack:
            interface[name]["keywords"] = sorted(typing.get_args(each.annotation)[0].__annotations__)
            continue
        interface[f"{name} > {each.name}"] = {
            "accepts": _types(each.annotation),
            "required": each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL),
            "position": None if each.kind is each.KEYWORD_ONLY else place,
        }
    return interface


def _types(annotation):
    origin, parts = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (typing.Union, types.UnionType):
        return sorted(each for part in parts for each in _types(part))
    if origin is typing.Literal:
        return [f"{type(part).__name__}={part}" for part in parts]
    if origin:
        return [f"{origin.__name__} of {each}" for part in parts for each in _types(part)]
    return [getattr(annotation, "__name__", str(annotation))]
