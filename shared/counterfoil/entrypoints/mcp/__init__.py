"""The Model Context Protocol, without sessions or streams: each POST is answered by itself."""
