"""What both generators share: the request, seeded randomness and the mending loop."""
