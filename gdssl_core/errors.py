"""Faults that the user can mend, as opposed to bugs."""


class InputError(ValueError):
    """Bad data or a bad setting. The message is a sentence fit to show as it is."""


class UnreachedWarning(UserWarning):
    """Some points have no path to a labelled point, so the teacher has no answer for them."""
