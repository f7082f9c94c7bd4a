"""The parallel map, and the programs and libraries that results rest on."""
