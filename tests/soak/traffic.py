"""Requests on a schedule. A slow answer delays no later request, and time counts from when each was due."""

import json
import random
import statistics
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

_CONNECTIONS = 64
_WORDS = [
    "parcel",
    "invoice",
    "meeting",
    "garden",
    "train",
    "doctor",
    "coffee",
    "budget",
    "holiday",
    "report",
    "kitchen",
    "printer",
    "ticket",
    "lesson",
    "river",
    "contract",
    "window",
    "dinner",
    "project",
    "message",
    "wants",
    "moved",
    "bought",
    "forgot",
    "prefers",
    "booked",
    "fixed",
    "cancelled",
    "sent",
    "found",
    "early",
    "late",
    "quiet",
    "blue",
    "large",
    "monday",
    "lisbon",
    "sister",
    "manager",
    "neighbour",
    "after",
    "before",
    "with",
    "without",
    "near",
    "because",
]


def sentence(dice: random.Random, words):
    return " ".join(dice.choices(_WORDS, k=words))


def note(dice):
    return {"content": f"{sentence(dice, 16)} {dice.getrandbits(20):x}", "scope": f"user-{dice.randrange(10)}"}


def question(dice):
    return {"query": sentence(dice, 6), "k": 10}


def percentiles(seconds):
    if len(seconds) < 2:
        return "too few"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.0f} ms, 99th percentile {cuts[98] * 1000:.0f} ms"


class Traffic:
    """It uses the standard library's client, which takes the least processor time from the server beside it."""

    def __init__(self, url):
        self.statuses, self.seconds = Counter(), defaultdict(list)
        self._address, self._own, self._counting = urlsplit(url).netloc, threading.local(), threading.Lock()

    def send(self, key, path, body, due=None):
        """`body` is JSON already."""
        due = due or time.monotonic()
        if not hasattr(self._own, "connection"):
            self._own.connection = HTTPConnection(self._address, timeout=120)
        try:
            self._own.connection.request("POST", path, body, {"Authorization": f"Bearer {key}"})
            response = self._own.connection.getresponse()
            status, _ = response.status, response.read()
        except OSError as error:
            status = type(error).__name__
            self._own.connection.close()
        with self._counting:
            self.statuses[status] += 1
            self.seconds[path].append(time.monotonic() - due)

    def play(self, keys, seconds, writes, searches, dice):
        """`writes` and `searches` are per second, for all of the keys together."""
        schedule = [(n / writes, "/v1/memories", note) for n in range(round(seconds * writes))]
        schedule += [((n + 0.25) / searches, "/v1/memories/search", question) for n in range(round(seconds * searches))]
        started = time.monotonic()
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            for offset, path, make in sorted(schedule, key=lambda each: each[0]):
                time.sleep(max(0, started + offset - time.monotonic()))
                pool.submit(self.send, dice.choice(keys), path, json.dumps(make(dice)).encode(), started + offset)
        return time.monotonic() - started

    @property
    def failures(self):
        return {status: count for status, count in self.statuses.items() if status not in (200, 202)}
