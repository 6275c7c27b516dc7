"""Background tasks on AWS: the stream dispatcher, SQS queues, EventBridge and the ingest state machine."""
