"""Read with PP-OCR's two networks. reading.py composes the steps."""
