"""The fast solver's search, the grades, and comparing solutions."""
