"""`Idempotency-Key`: the same request again gets the first answer, and does nothing more.

The table holds the request's fingerprint and its answer only under a secret made from the credential and the
idempotency key. It holds neither of those, so an answer that shows a new key does not give that key away.
"""

import base64
import hashlib
import hmac
import os
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel

from counterfoil.domain.errors import Conflict
from counterfoil.domain.identity import Token
from counterfoil.domain.ids import random_id
from counterfoil.domain.records import Record
from counterfoil.ports.table import Condition, ConditionFailed, Delete, Expect, Key, Put, Table
from counterfoil.storage.repository import load
from counterfoil.storage.unit_of_work import retry_on_conflict

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM


M = TypeVar("M", bound=BaseModel)

REPLAYED_FOR = timedelta(hours=24)

_NONCE_BYTES = 12


class IdempotencyRecord(Record):
    workspace_id: str
    id: str
    fingerprint: str
    seed: str
    started_at: datetime
    sealed_answer: str | None = None
    took_effect: bool = False
    """Committed with a change whose answer is only known afterwards."""

    @property
    def key(self) -> Key:
        return _key(self.workspace_id, self.id)

    @property
    def discard_after(self) -> int:
        return int((self.started_at + REPLAYED_FOR).timestamp())


@dataclass
class IdempotentRequest:
    """One request under an idempotency key. Call `answer` first; then `record`, after `claim` if the work is large."""

    table: Table
    workspace_id: str
    now: datetime
    secret: bytes = field(repr=False)
    fingerprint: str
    earlier: IdempotencyRecord | None = None
    """An attempt that claimed the key, as last read."""
    _expect: Condition = Expect.ABSENT

    @classmethod
    def of(cls, table: Table, token: Token, idempotency_key: str, request: bytes, now: datetime) -> "IdempotentRequest":
        secret = hmac.digest(token.text.encode(), idempotency_key.encode(), hashlib.sha256)
        return cls(table, token.workspace_id, now, secret, hmac.digest(secret, request, hashlib.sha256).hex())

    def saved_response(self, kind: type[M]) -> M | None:
        """The first answer, if there has been one."""
        self._read()
        if self.earlier and self.earlier.fingerprint != self.fingerprint:
            raise Conflict("idempotency_conflict", "This Idempotency-Key was already used with another request.")
        if not self.earlier or not self.earlier.sealed_answer:
            return None
        sealed = base64.b64decode(self.earlier.sealed_answer)
        return kind.model_validate_json(self._cipher().decrypt(sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None))

    def require_unchanged(self) -> None:
        """Raises `ConditionFailed` if another request under this key has written since this one looked."""
        expected = self._expect
        self._read()
        if self._expect != expected:
            raise ConditionFailed([_key(self.workspace_id, self._id)])

    def save_response(self, answer: BaseModel) -> Put:
        """Belongs in the write's own transaction, and fails it if another request under this key came first.

        The answer outlives an erasure, so it must hold none of a memory's text.
        """
        nonce = os.urandom(_NONCE_BYTES)
        sealed = nonce + self._cipher().encrypt(nonce, answer.model_dump_json().encode(), None)
        attempt = self.earlier or self._new_attempt()
        return attempt.changed(sealed_answer=base64.b64encode(sealed).decode()).put(self._expect)

    def claim(self) -> str:
        """Takes the key before work that is too large for one transaction. Returns a seed to derive ids from, the
        same for every retry. Raises `ConditionFailed` if another request under this key came first."""
        if self.earlier is None:
            return self.take_over().seed
        return self.earlier.seed

    def take_over(self) -> IdempotencyRecord:
        attempt = self._new_attempt()
        write = attempt.put(self._expect)
        self.table.transact([write])
        self.earlier, self._expect = attempt, write.revision
        return attempt

    def complete(self, answer: M) -> M:
        """Records the answer of claimed work. Where two requests did the work at once, both get the first answer."""

        def attempt() -> M:
            if first := self.saved_response(type(answer)):
                return first
            self.table.transact([self.save_response(answer)])
            return answer

        return retry_on_conflict(attempt)

    def mark_applied(self) -> Put:
        """Belongs in the change's own transaction, after `take_over`. It fails that once the key has been released."""
        return (self.earlier or self._new_attempt()).changed(took_effect=True).put(self._expect)

    def release(self) -> Delete:
        return Delete(_key(self.workspace_id, self._id), self._expect)

    @property
    def key(self) -> Key:
        return _key(self.workspace_id, self._id)

    @property
    def _id(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def _read(self) -> None:
        found = load(self.table, IdempotencyRecord, _key(self.workspace_id, self._id))
        self._expect = found.revision if found else Expect.ABSENT
        self.earlier = found.record if found and self.now < found.record.started_at + REPLAYED_FOR else None

    def _new_attempt(self) -> IdempotencyRecord:
        return IdempotencyRecord(
            workspace_id=self.workspace_id,
            id=self._id,
            fingerprint=self.fingerprint,
            seed=random_id(),
            started_at=self.now,
        )

    def _cipher(self) -> "AESGCM":
        # Imported here because most requests never need it, and a Lambda's start pays for every import.
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(hashlib.sha256(b"answer" + self.secret).digest())


def _key(workspace_id: str, attempt_id: str) -> Key:
    return Key(f"idempotency#{workspace_id}", attempt_id)


def request_in_progress() -> Conflict:
    return Conflict("idempotency_in_progress", "A request with this Idempotency-Key is still running.", retry_after=1)
