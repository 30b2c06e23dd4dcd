"""Tells a flag that was left out from one that was typed with its default's value."""


class Default(int):
    """The default of a whole-number flag. What the user types is a plain `int`."""


def if_typed(value: int) -> int | None:
    return None if isinstance(value, Default) else value
