"""The atlas: the static site, and the server that adds records and hints to it."""
