"""Making Gyokuseki charts, and editing them."""
