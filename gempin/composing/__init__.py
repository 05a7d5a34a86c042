"""From a recipe to a collection: each part and each week is a row of slots, and one chooser fills them."""
