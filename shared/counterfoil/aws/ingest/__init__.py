"""The ingest stages as the states of a Step Functions execution."""
