"""Checks that `make test` leaves out, since they need a token, gigabytes or minutes."""
