"""An entry module for each Lambda: an event in, and one call into the core."""

import gc

# Imports make many objects and little garbage. At the usual threshold, collecting takes a tenth of a cold start.
gc.set_threshold(50_000)
