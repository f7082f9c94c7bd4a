"""What runs a stage for DVC, and what tells DVC when a result is out of date."""
