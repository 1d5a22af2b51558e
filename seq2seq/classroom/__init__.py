"""The page away from its server: in an exported file, and in a notebook."""
