"""The HTTP service behind `propter serve`. See docs/serve.md."""
