"""The Hugging Face Hub: downloading models, and publishing models and Spaces."""
