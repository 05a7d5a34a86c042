"""Chart files: one reader that tells the format from the content, and the writers."""
