"""Nearest vectors under any filter. A few rows are compared exactly. Many are first cut down by their sign bits.

Unlike a graph, this needs no building, loses nothing to a filter, and keeps no trace of a deleted vector.
"""

import numpy as np

from counterfoil.adapters.local.index.columns import Column, Floats, Integers, Mask, highest

_SHORTLIST = 800
_CHUNK = 256


class Vectors:
    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._exact = Column(np.float32, dimensions)
        self._signs = [Column(np.uint64) for _ in range(0, dimensions, 64)]
        self._centre = np.zeros(dimensions, np.float32)
        self._centred_on = 0

    def extend(self, packed: bytes) -> None:
        added = np.frombuffer(packed, np.float32).reshape(-1, self.dimensions)
        self._exact.extend(added)
        # A model's vectors lean one way, so signs tell more once the mean is taken off. It settles early.
        held = self._exact.values[1:]
        if self._centred_on < 4 * _SHORTLIST and len(held) > 2 * self._centred_on:
            self._centre, self._centred_on = held.mean(axis=0), len(held)
            self._signs = [Column(np.uint64) for _ in self._signs]
            added = held
        for column, words in zip(self._signs, self._sign_words(added).T, strict=True):
            column.extend(words)

    def packed(self, row: int) -> bytes:
        return bytes(self._exact.values[row].tobytes())

    def similarities(self, rows: Integers, vector: Floats) -> Floats:
        # `vecdot` stays on this thread, where a matrix product would wake BLAS's pool and leave it spinning.
        chunks = range(0, max(len(rows), 1), _CHUNK)
        return np.concatenate([np.vecdot(self._exact.values.take(rows[at : at + _CHUNK], 0), vector) for at in chunks])

    def shortlist(self, rows: Integers, vector: Floats, count: int) -> Integers:
        """Some of these rows, among which are nearly all of the `count` nearest."""
        wanted = max(_SHORTLIST, 2 * count)
        if len(rows) <= 1.2 * wanted:
            return rows
        most_rows = len(rows) > len(self._exact.values) // 8
        agreement = self._agreement(slice(None), vector).take(rows) if most_rows else self._agreement(rows, vector)
        # A sample is enough to place the bar, and far quicker than selecting among all.
        step = max(1, wanted // 50)
        bar = np.sort(agreement[::step], kind="stable")[-(wanted // step)]
        passed = (agreement >= bar).nonzero()[0]
        if not wanted // 2 <= len(passed) <= 2 * wanted:
            passed = highest(agreement.astype(np.int32), wanted)
        listed: Integers = rows.take(passed)
        return listed

    def _agreement(self, rows: Integers | slice, vector: Floats) -> Integers:
        """How many signs each row shares with the vector, in the dimensions where the vector leans most."""
        telling = np.zeros((1, self.dimensions), np.bool_)
        telling[0, highest(np.abs(vector - self._centre), min(self.dimensions // 2, 255))] = True
        opposite = ~self._sign_words(vector[None])[0]
        columns = [column.values[rows] for column in self._signs]
        agreement = np.zeros(len(columns[0]), np.uint8)
        shared = np.empty_like(columns[0])
        for column, word, bits in zip(columns, opposite, self._words(telling)[0], strict=True):
            np.bitwise_xor(column, word, out=shared)
            shared &= bits
            agreement += np.bitwise_count(shared)
        return agreement

    def _sign_words(self, vectors: Floats) -> Integers:
        return self._words(vectors > self._centre)

    def _words(self, bits: Mask) -> Integers:
        padded = np.zeros((len(bits), 64 * len(self._signs)), np.bool_)
        padded[:, : self.dimensions] = bits
        return np.packbits(padded, axis=1).view(np.uint64)
