"""The ways in which a run fails."""

# The exit code of bad usage, bad input and a cluster that fails.
TROUBLE = 2


class ClusterError(Exception):
    """Ends the run with this message and exit code 2."""


def explained(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error) or repr(error)
