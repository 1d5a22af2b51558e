"""The search, and the record of what the model did."""
