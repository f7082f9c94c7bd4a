"""One script for each step of the papers.

A stage's `main` gets its arguments by name: `out` is the folder to fill, a stage's name is that
stage's output folder, and any other name is that section of params.yaml.
"""
