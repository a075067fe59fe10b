"""Results merged into a graph, and questions about it. Start at `causal.build_graph`."""
