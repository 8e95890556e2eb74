"""Executes payloads with stock MLIR's tools, so that the verdict shares no code with Scalpel."""
