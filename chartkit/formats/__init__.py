"""The parts of the file formats that are the same for every game."""
