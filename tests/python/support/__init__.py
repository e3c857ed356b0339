"""What the tests share."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def size(least: int, full: int) -> int:
    """How much to test: `KIBITZER_PERCENT` of the full size, which scripts/check sets, or else the least."""
    return max(least, full * int(os.environ.get("KIBITZER_PERCENT", "0")) // 100)
