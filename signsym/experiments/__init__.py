"""The studies: what measures the methods against the papers. The library never imports it."""
