"""SQS queues, each with a dead-letter queue."""

from aws_cdk import Duration
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.nag import accept

_RECEIVES = 5


class Queues(Construct):
    def __init__(self, scope: Construct) -> None:
        super().__init__(scope, "Queues")
        self.live: dict[str, sqs.Queue] = {}
        self.dead: dict[str, sqs.Queue] = {}

    def add(self, name: str, *, reader_seconds: int) -> sqs.Queue:
        """Add a queue whose reader may run for `reader_seconds`."""
        self.live[name] = sqs.Queue(
            self,
            name,
            visibility_timeout=Duration.seconds(6 * reader_seconds),
            dead_letter_queue=sqs.DeadLetterQueue(queue=self.dead_letters(name), max_receive_count=_RECEIVES),
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
        )
        return self.live[name]

    def dead_letters(self, name: str) -> sqs.Queue:
        """Return the dead-letter queue of this name, creating it on first use."""
        if name not in self.dead:
            self.dead[name] = sqs.Queue(
                self,
                f"{name}DeadLetters",
                retention_period=Duration.days(14),
                encryption=sqs.QueueEncryption.SQS_MANAGED,
                enforce_ssl=True,
            )
            accept(self.dead[name], "SQS3", "It is a dead-letter queue.")
        return self.dead[name]
