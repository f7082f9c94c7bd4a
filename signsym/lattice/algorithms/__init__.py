"""A published algorithm a file. Their compiled code calls no other file but bitsets.py."""
