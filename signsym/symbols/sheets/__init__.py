"""Find symbols on whole drawings: the step that the lattice paper names as its next."""
