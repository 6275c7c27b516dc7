"""Embedders and rerankers: ONNX Runtime, OpenAI-compatible endpoints and Bedrock."""
