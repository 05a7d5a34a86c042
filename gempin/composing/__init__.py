"""From a recipe to a collection: draw a pool of charts for each part, and choose from it."""
