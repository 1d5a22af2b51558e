"""From what people type to token ids, and back."""
