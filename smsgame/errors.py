"""The one exception that the command line shows as a message instead of a traceback."""


class OperatorError(Exception):
    """A mistake in settings, files or arguments. Its text says how to fix it."""
