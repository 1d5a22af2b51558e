"""The data steps and settings that make each bundled model."""
