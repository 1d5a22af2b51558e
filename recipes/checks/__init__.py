"""What a card reports beyond BLEU. Nothing in this folder is trained on."""
