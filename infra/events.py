"""The bus that carries memory events, and the rule that feeds the webhook matcher."""

from aws_cdk import Aws
from aws_cdk import aws_events as events
from aws_cdk import aws_events_targets as targets
from aws_cdk import aws_lambda_event_sources as sources
from constructs import Construct

from counterfoil.domain.events import BUS_SOURCE
from infra.functions import Functions
from infra.queues import Queues

_MATCHER_SECONDS = 30


class Events(Construct):
    def __init__(self, scope: Construct, functions: Functions, queues: Queues) -> None:
        super().__init__(scope, "Events")
        self.bus = events.EventBus(self, "Bus", event_bus_name=Aws.STACK_NAME)
        queue = queues.add("Matcher", reader_seconds=_MATCHER_SECONDS)
        events.Rule(
            self,
            "Webhooks",
            event_bus=self.bus,
            event_pattern=events.EventPattern(source=[BUS_SOURCE]),
            targets=[targets.SqsQueue(queue, dead_letter_queue=queues.dead_letters("Matcher"))],
        )
        matcher = functions.add("Matcher", "matcher", {"table", "read_blobs"}, seconds=_MATCHER_SECONDS)
        matcher.add_event_source(sources.SqsEventSource(queue, batch_size=10, report_batch_item_failures=True))
