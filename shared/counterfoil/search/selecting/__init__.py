"""Which memories a search or a list may see, as tests on tags."""
