"""`python -m kibitzer.cluster`: `simulate`, `verify`, `stats` and `review` on Dask. Nothing is for import."""
