"""Read scene text, classify photographs and symbols, and build concept lattices."""

import lazy_loader

# The names of __init__.pyi, each imported on first use, so that the command starts at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
