"""What playing either game involves: moves, history, the clock, saves and hints."""
