"""Sharing a batch out: over this process, a pool of processes, or a Dask cluster."""
