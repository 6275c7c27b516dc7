"""Generate both SDKs' types and route methods from openapi.yaml. `make sdk` runs it."""
