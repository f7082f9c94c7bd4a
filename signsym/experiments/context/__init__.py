"""Con-Text's experiments."""
