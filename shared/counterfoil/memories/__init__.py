"""The memory itself, and every change that can be made to one.

Start at `records`, then `adding`. A request to remove memories arrives in `forgetting` or `scope_erasures`; `deleting`
and `erasing` give the writes of a soft and of a final removal, and `purging` clears what a final one leaves.
"""
