"""Readers for the data sets' layouts, and downloads."""
