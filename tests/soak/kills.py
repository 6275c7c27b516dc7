"""`kill -9` under mixed load: no acknowledged write is lost, no erased text returns, and `audit` passes."""

import random
import time

from testkit.receivers import Receiver
from tests.soak.ledger import Ledger
from tests.soak.outcome import Outcome
from tests.soak.rig import confined_server, logged_errors, waiting_tasks


def run(times=50, most_requests=60, seed=1):
    outcome, dice, interrupted = Outcome(), random.Random(seed), set()
    with Receiver() as receiver, confined_server(receiver) as server:
        ledger = Ledger(server, receiver, outcome, seed)
        for _ in range(times):
            with ledger.under_load():
                ledger.wait_for_requests(dice.randint(1, most_requests))
                time.sleep(dice.uniform(0, 0.05))
                server.kill()
            outcome.faults.update(logged_errors(server))
            interrupted.update(waiting_tasks(server))
            server.start()
            ledger.check_reads()
        outcome.figures = {"kills": times, "kinds of work left waiting": sorted(interrupted)}
        outcome.expect(not ledger.refusals, f"requests were refused: {dict(ledger.refusals)}")
        ledger.check_everything()
    return outcome
