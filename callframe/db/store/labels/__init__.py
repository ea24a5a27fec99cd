"""Labels in the store: who gave them, whether people agree, and what to label next."""
