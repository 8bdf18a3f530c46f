"""Type checkers read only packages, so this makes one of the file gridflux.py, which also works alone."""

from .gridflux import *  # noqa: F403
