"""A model on disk: its config, its card, reading, writing and finding it."""
