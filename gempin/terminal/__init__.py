"""`gempin play`: the reference front end. It uses only the public engine, and holds no rule."""
