"""The HTTP API, for both backends.

A request goes from `app` (which finds the route) through `middleware` (which applies the route's policy) to a handler
in `routes`, which calls one use case. `errors` turns any exception into a response.
"""
