"""Model folders: their manifests, and finding them by name."""
