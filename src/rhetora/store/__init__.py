"""Model folders: their manifest, finding them by name, and the cache of exports."""
