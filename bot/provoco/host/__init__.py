"""Use cases and background work: load from `store`, decide in `core`, save."""
