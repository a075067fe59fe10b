"""Cross-validation on the public corpora, and the analyses of the two papers."""
