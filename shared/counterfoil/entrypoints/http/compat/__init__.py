"""The two published APIs, as thin translations to and from the use cases.

Their `__init__` modules import nothing, so that a Lambda loads only the translations that its routes use.
"""
