"""Rows made by script, for what the corpora teach too seldom: quantities, names and words."""
