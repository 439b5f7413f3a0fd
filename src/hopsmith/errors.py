"""The failures that a user can act on."""


class HopsmithError(Exception):
    """A failure whose message names the cause and what to do."""

    exit_status = 2


class InputError(HopsmithError):
    """Bad usage or bad input."""


class NothingProducedError(HopsmithError):
    """The input was readable, but no question could be made from it."""

    exit_status = 1
