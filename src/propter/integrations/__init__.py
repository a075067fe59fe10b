"""Thin layers that put the extractor into other systems. Each needs its own extra."""
