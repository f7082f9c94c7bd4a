"""Con-Text, section 4.2: classify photographs by visual words and text."""
