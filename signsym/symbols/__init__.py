"""Galois lattice: from a drawing to visual words, and from words to a label."""
