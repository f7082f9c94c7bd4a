"""Con-Text, section 3: remove the background and read what is left."""
