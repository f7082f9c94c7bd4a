"""The Galois lattice paper's experiments."""
