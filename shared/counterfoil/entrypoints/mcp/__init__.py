"""The Model Context Protocol, without sessions or streams: each POST stands alone."""
