"""Taking memories away.

A request arrives in `forgetting` or `scope_erasures`. `deleting` and `erasing` give the writes of a soft and of a final
removal, and `purging` clears what a final one leaves.
"""
