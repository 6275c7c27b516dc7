"""What tests and benchmarks share: a client, servers on loopback, and stand-ins for AWS. It is not shipped."""
