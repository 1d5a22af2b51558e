"""Timings, side by side with the peer. `python -m benchmarks` runs them."""
