"""The page and the HTTP API. They draw what the library computes."""
