"""The one-pass model: the network, and what it learns from a labelled document."""
