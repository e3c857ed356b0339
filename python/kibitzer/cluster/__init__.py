"""`python -m kibitzer.cluster`: `simulate`, `verify` and `stats` on Dask. There is nothing to import here."""
