"""Settings, profiles, and components by name."""
