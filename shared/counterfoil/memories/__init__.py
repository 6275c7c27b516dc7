"""The memory itself. Start at `records` and `changes`, which `writing`, `reading` and `removal` all build on."""
