"""Small experiments with the trainer: two runs that differ in one setting."""
