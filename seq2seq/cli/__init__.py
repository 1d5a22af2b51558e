"""The `seq2seq` command: arguments in, library calls out."""
