"""An entry module for each Lambda: an event in, and one call into the core."""

import gc

# Imports make many objects and little garbage, so collecting waits until `runtime.lambda_handler` has the handler.
gc.disable()
