"""`python -m kibitzer.cluster`: some of the commands, on Dask. Nothing is for import."""
