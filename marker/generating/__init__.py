"""Making Unique Marker charts, and editing them."""
