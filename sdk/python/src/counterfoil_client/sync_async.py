"""Decorators that let one coroutine serve as a method of both the blocking and the asyncio client.

The blocking client's connection blocks where the other awaits. Its coroutines therefore never suspend, and run to
their end in one step, with no event loop.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

P = ParamSpec("P")
T = TypeVar("T")
BlockingResult = TypeVar("BlockingResult")
AsyncResult = TypeVar("AsyncResult")


class Blocking:
    """Marks a client whose methods block."""

    _async_client: object
    """The client that its methods get as `self`, so that they can await one another."""


class Method(Generic[P, BlockingResult, AsyncResult]):
    """A descriptor that binds as a blocking method on a `Blocking` client, and as a coroutine on any other."""

    def __init__(self, function: Callable[..., AsyncResult], block: Callable[[AsyncResult], BlockingResult]) -> None:
        @wraps(function)
        def blocking(client: Blocking, /, *args: Any, **kwargs: Any) -> BlockingResult:
            return block(function(client._async_client, *args, **kwargs))

        self._function, self._blocking = function, blocking

    @overload
    def __get__(self, client: Blocking, owner: type | None = None) -> Callable[P, BlockingResult]: ...
    @overload
    def __get__(self, client: object, owner: type | None = None) -> Callable[P, AsyncResult]: ...
    def __get__(self, client: object, owner: type | None = None) -> Any:
        function = self._blocking if issubclass(owner or type(client), Blocking) else self._function
        return function if client is None else MethodType(function, client)


def operation(function: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Method[P, T, Coroutine[Any, Any, T]]:
    return Method(function, run_blocking)


def iterator(function: Callable[Concatenate[Any, P], AsyncIterator[T]]) -> Method[P, Iterator[T], AsyncIterator[T]]:
    return Method(function, _iterate)


def run_blocking(work: Awaitable[T]) -> T:
    """Run a coroutine that never suspends to its end, without an event loop."""
    try:
        next(work.__await__())
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("A method of the blocking client awaited something other than its connection.")


def _iterate(rows: AsyncIterator[T]) -> Iterator[T]:
    while True:
        try:
            yield run_blocking(anext(rows))
        except StopAsyncIteration:
            return
