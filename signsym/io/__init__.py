"""Images, tables, model files and safe writing."""
