"""The text rules. Each finds stretches of a sentence that the model should not read as typed."""
