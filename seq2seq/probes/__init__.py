"""Experiments on a model. Each is a function that gives a typed record."""
