"""Speed, applied to a finished model from outside."""
