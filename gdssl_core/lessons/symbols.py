"""Names every symbol of an equation, and gives it the colour of the thing that it stands for."""

import re
from collections.abc import Mapping

from gdssl_core.figures.style import ROLES

MEANINGS = {
    "i": "a point",
    "j": "another point",
    "c": "a class",
    "C": "the number of classes",
    "w": "an edge's weight",
    "W": "all edge weights",
    "d": "each point's degree",
    "D": "the degrees",
    "L": "the graph's Laplacian",
    "F": "the teacher's scores",
    "S": "the soft labels",
    "T": "the temperature",
    "Y": "the given labels",
    "P": "the learner's targets",
    r"\lambda": "the label weight",
    "A": "the learner's features, a row a point",
    r"\Theta": "the learner's coefficients",
    "M": "how much each point counts",
    r"\alpha": "the weight of the graph penalty",
    r"\beta": "the weight of the ridge",
    "x": "a point's features",
    "y": "its given label",
    "f": "its score",
}
# These mean the same in every course, so they get no gloss.
EVERYDAY = ("e", "I")
COLOURS = {
    **dict.fromkeys(("F", "S", "T"), ROLES["teacher"].colour),
    **dict.fromkeys(("A", "P", r"\Theta"), ROLES["taught"].colour),
    **dict.fromkeys(("Y", "y", r"\lambda"), ROLES["fully_labelled"].colour),
}
_GREEK = "alpha|beta|lambda|mu|pi|sigma|tau|theta|Theta"
# Words and commands are passed over. What is left is a letter, perhaps under a bar or a hat.
_TOKEN = re.compile(
    r"\\(?:text|mathrm|operatorname\*?)\{[^}]*\}"
    rf"|(?P<symbol>\\(?:bar|hat|tilde|mathbb|mathcal)\{{\w\}}|\\(?:{_GREEK})(?![A-Za-z])|[A-Za-z])"
    r"|\\[A-Za-z]+"
)


def name_symbols(latex: str, own: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """Colours an equation, and gives the meaning of each symbol. `own` meanings come first.

    Any but an everyday symbol with no meaning is a KeyError, so no page can show one unnamed.
    """
    key = {}

    def coloured(token: re.Match[str]) -> str:
        symbol = token["symbol"]
        if not symbol or symbol in EVERYDAY:
            return token[0]
        colour = COLOURS.get(symbol)
        written = rf"{{\textcolor{{{colour}}}{{{symbol}}}}}" if colour else symbol
        key[written] = own.get(symbol) or MEANINGS[symbol]
        return written

    return _TOKEN.sub(coloured, latex), key
