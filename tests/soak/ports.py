"""Makes each port call of each request, and of the work that follows it, go wrong in each way, one at a time."""

import logging
import random
import shutil
import tempfile
from collections import Counter
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path

from counterfoil.adapters.models.onnx_models import load_embedder
from counterfoil.common.observability import logger
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.table import Add, ConditionFailed, Put
from testkit.receivers import Receiver
from tests.soak import invariants
from tests.soak.interception import Stage
from tests.soak.outcome import Outcome
from tests.soak.scenarios import WORD, build_world, requests_in

_CHANGING = ("transact", "add", "put", "delete", "delete_folder", "upsert")
_PAUSES = (timedelta(minutes=2), timedelta(hours=2))
_LISTS = ("hits", "data", "memories", "items")


def ways_for(name, work):
    """A read that times out, or whose answer is lost, is to its caller the same as one that fails."""
    if name.partition(".")[2] not in _CHANGING:
        return ["error"]
    conflicts = name == "table.transact" and any(isinstance(getattr(w, "expect", None), str) for w in work.args[0])
    return ["error", "lost", "timeout", "repeat", "overtaken", *(["conflict"] if conflicts else [])]


class Trial:
    """One request and all that follows from it, with its port call number `at` going wrong in one `way`."""

    def __init__(self, stage, world, request, at=None, way=None):
        self._stage, self._world, self._request, self._at, self._way = stage, world, request, at, way
        self._client, self._delayed = stage.client(), []
        self.calls, self.struck = [], False

    def run(self, clean=None):
        """`clean` is the same trial without a fault."""
        stage, world = self._stage, self._world
        bystander = invariants.items_of(stage, world.bystander_id)
        stage.after_batch = lambda: invariants.check_done_means_searchable(stage, world)
        with self._intercepting():
            self.response = self._request.send(self._client, world)
        self.request_calls = len(self.calls)
        invariants.check_no_stale_hit(stage, world)
        if clean and self.struck:
            self._check_answer(clean.response)
        with self._intercepting():
            stage.drain()
        for work in self._delayed:
            with suppress(ConditionFailed):
                work()
        self._settle()
        invariants.check_at_rest(stage, world)
        self.state = invariants.state_of(stage, world)
        if clean and self._way != "overtaken":
            difference = (self.state - clean.state, clean.state - self.state)
            assert self.state == clean.state, "1: it left {} and lacks {}".format(*map(dict, difference))
        self._check_erasure()
        assert invariants.items_of(stage, world.bystander_id) == bystander, "6: another workspace was changed"

    def _check_answer(self, clean):
        """The first answer is the truth or an outage, and after an outage the same request works."""
        if self._way == "overtaken":
            assert self.response.status_code != 500, "7: it answered 500"
            return
        if _is_outage(self.response):
            self._stage.ahead += _PAUSES[0]
            self.response = self._request.send(self._client, self._world)
            if self._request.is_gone_once_done and self.response.status_code == 404:
                return
        if "idempotency_answer_lost" in self.response.text:
            return
        answer, expected = self.response.json(), clean.json()
        status = f"{self.response.status_code} {answer.get('error', {}).get('code', '')}"
        assert not _is_outage(self.response), f"7: it still answered {status}"
        assert answer.get("error", {}).get("code") == expected.get("error", {}).get("code"), f"7: it answered {status}"
        for name in _LISTS:
            rows, wanted = ([row for row in each.get(name, ()) if "error" not in row] for each in (answer, expected))
            assert len(rows) == len(wanted) or answer.get("degraded"), f"7: `{name}` is short, and nothing says so"

    def _check_erasure(self):
        """Then every event comes once more, as late as can be."""
        stage, world = self._stage, self._world
        invariants.erase_scope(stage, world)
        stage.drain()
        for batch in list(stage.batches_run):
            stage.run(batch)
        self._settle()
        invariants.check_nothing_is_left(stage)
        invariants.check_at_rest(stage, world)

    def _settle(self):
        for pause in _PAUSES:
            self._stage.ahead += pause
            self._stage.drain()

    @contextmanager
    def _intercepting(self):
        self._stage.interceptor = self._intercept
        try:
            yield
        finally:
            self._stage.interceptor = None

    def _intercept(self, name, work):
        invariants.check_call(self._world, name, work)
        self.calls.append((name, work))
        if len(self.calls) - 1 != self._at:
            return work()
        self.struck = True
        match self._way:
            case "lost":
                work()
            case "timeout":
                self._delayed.append(work)
            case "conflict":
                self._rewrite_what_it_read(work.args[0])
                return work()
            case "repeat":
                self._stage.meanwhile(self._stage.running)
                return work()
            case "overtaken":
                self._stage.meanwhile(lambda: (invariants.erase_scope(self._stage, self._world), self._stage.drain()))
                return work()
        raise Unavailable("injected_outage", "An injected outage.")

    def _rewrite_what_it_read(self, writes):
        table = self._stage.backend.table
        read = table.get_many(write.key for write in writes if isinstance(getattr(write, "expect", None), str))
        # A webhook's delivery shares its revision with a copy, and every real writer changes the two together.
        revisions = {item.revision for item in read.values()}
        near = {item.key: item for item in table.scan([key.partition for key in read]) if item.revision in revisions}
        table.transact([Put(key, item.body, revision=f"{item.revision}-again") for key, item in near.items()])


def _is_outage(response):
    if response.status_code == 503:
        assert response.headers["retry-after"].isdigit()
    failed_tool = response.json().get("result", {}).get("isError")
    return response.status_code == 503 or failed_tool or "idempotency_in_progress" in response.text


class _Log(logging.Handler):
    def __init__(self):
        super().__init__()
        self.problems = []

    def emit(self, record):
        if record.levelno >= logging.ERROR and not isinstance(record.exc_info[1], ConditionFailed):
            self.problems.append(f"7: an unexpected error was logged: {record.exc_info[1]!r}")
        if WORD in str(vars(record)) or "ak_" in str(vars(record)):
            self.problems.append("7: the log holds content or a key")


class Campaign:
    def __init__(self, folder, receiver):
        self.outcome, self.tried, self.calls = Outcome(), Counter(), Counter()
        self._template, self._copy, self._receiver = folder / "template", folder / "trial", receiver
        self._stage, self._log = Stage(load_embedder(), rate_limits="on"), _Log()
        logger.removeHandler(logger.registered_handler)
        logger.addHandler(self._log)
        self._stage.open(self._template)
        with closing(self._stage):
            self.world = build_world(self._stage, receiver)
        self._written_by_all = None

    def try_request(self, title, request, chooses):
        clean = self._trial(f"{title}, without a fault", request)
        if clean is None:
            return
        heard = self._heard
        self._note_writes(clean)
        for at, (name, work) in enumerate(clean.calls):
            self.calls[name.partition(".")[0]] += 1
            for way in filter(chooses, ways_for(name, work)):
                where = "the request" if at < clean.request_calls else "later work"
                label = f"{title}, {way} at call {at} ({name} in {where})"
                if trial := self._trial(label, request, at, way, clean):
                    self.tried[way] += trial.struck
                    self.outcome.expect(self._heard == heard or way == "overtaken", f"{label}: 1: webhooks differ")

    def check_no_item_is_shared(self):
        self.outcome.expect(not self._written_by_all, f"5: every write changes {self._written_by_all}")

    def _note_writes(self, clean):
        transactions = [work.args[0] for name, work in clean.calls[: clean.request_calls] if name == "table.transact"]
        if keys := {write.key for writes in transactions for write in writes if isinstance(write, Put | Add)}:
            self._written_by_all = keys if self._written_by_all is None else keys & self._written_by_all

    def _trial(self, label, request, at=None, way=None, clean=None):
        shutil.rmtree(self._copy, ignore_errors=True)
        self._stage.open(shutil.copytree(self._template, self._copy))
        self._log.problems.clear()
        self._receiver.taken.clear()
        trial = Trial(self._stage, self.world, request, at, way)
        try:
            trial.run(clean)
            assert not self._log.problems, self._log.problems[0]
        except AssertionError as broken:
            self.outcome.expect(False, f"{label}: {next(iter(self._log.problems), str(broken)[:300])}")
            return None
        finally:
            self._stage.close()
        self._heard = len({call.id for call in self._receiver.taken})
        return trial


def run(requests="all", ways="all", share=1.0, seed=1):
    """`requests` and `ways` take names with commas between. `share` is the part of the trials that is run."""
    dice = random.Random(seed)

    def chooses(way):
        return (ways == "all" or way in ways.split(",")) and dice.random() < share

    with tempfile.TemporaryDirectory() as folder, Receiver() as receiver:
        campaign = Campaign(Path(folder), receiver)
        known = requests_in(campaign.world)
        titles = list(known) if requests == "all" else requests.split(",")
        for title in titles:
            campaign.try_request(title, known[title], chooses)
            print(f"  {title}: {campaign.tried.total()} trials so far", flush=True)
    if len(titles) > 1:
        campaign.check_no_item_is_shared()
    campaign.outcome.figures = {
        "requests": len(titles),
        "port calls": f"{campaign.calls.total()} {dict(campaign.calls)}",
        "trials passed": f"{campaign.tried.total()} {dict(campaign.tried)}",
    }
    return campaign.outcome
