"""`report`: whether a set of charts is good as a set."""
