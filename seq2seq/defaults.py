"""Defaults that the library, the command and the page share."""

DEFAULT_MODEL = "en-fr"
