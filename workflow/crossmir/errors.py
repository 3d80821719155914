"""The failures that a user can mend; anything else is a bug and keeps its traceback."""


class DataError(ValueError):
    """An input or setting is unusable. The message is for users: what is wrong, where, and the remedy."""
