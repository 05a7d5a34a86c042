"""Links to Penpa+, version 3.2.3, in both directions. Each game says what its clues look like there."""
