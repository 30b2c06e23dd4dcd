"""Text for Yarowsky's algorithm: words with several senses, and names of several kinds."""

import hashlib
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes
from gdssl_core.common.cache import remember
from gdssl_core.common.errors import InputError
from gdssl_core.common.lazy import lazy_property
from gdssl_core.common.paths import ASSETS
from gdssl_core.datasets import downloads

WORDS_EACH_SIDE = 10
MOST_SENTENCES = 20_000
# Joins "before" or "after" to a word, in a way that leaves it one word for the estimator.
JOINT = "__"
SENSES = {
    "line": {name: name for name in ("cord", "division", "formation", "phone", "product", "text")},
    "hard": {"HARD1": "difficult", "HARD2": "harsh", "HARD3": "solid"},
    "serve": {"SERVE10": "food", "SERVE12": "office", "SERVE2": "function", "SERVE6": "area"},
    "interest": {
        f"interest_{number}": name
        for number, name in enumerate(
            ("attention", "appeal", "pastime", "advantage", "share", "money"), start=1
        )
    },
}
ENTITIES = {"I-PER": "person", "I-LOC": "place", "I-ORG": "organisation"}


class Example(NamedTuple):
    # Empty where it is unknown.
    answer: str
    shown: str
    # Its features, with spaces between them.
    words: str


@dataclass(frozen=True, eq=False)
class Corpus:
    examples: Sequence[Example]

    @lazy_property
    def key(self) -> str:
        text = "\n".join("\t".join(example) for example in self.examples)
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()

    @lazy_property
    def class_names(self) -> tuple[str, ...]:
        return tuple(sorted({example.answer for example in self.examples} - {""}))

    @lazy_property
    def truth(self) -> Codes:
        codes = {name: code for code, name in enumerate(self.class_names)}
        return np.array([codes.get(example.answer, UNLABELLED) for example in self.examples])


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _in_context(answer: str, left: str, head: str, right: str, *, is_name: bool = False) -> Example:
    """A word's features are the words near it; a name's are its own. Both add their neighbours."""
    before, after = words_of(left)[-WORDS_EACH_SIDE:], words_of(right)[:WORDS_EACH_SIDE]
    words = words_of(head) if is_name else before + after
    words += [f"before{JOINT}{word}" for word in before[-1:]]
    words += [f"after{JOINT}{word}" for word in after[:1]]
    shown = [*left.split()[-WORDS_EACH_SIDE:], f"[{head}]", *right.split()[:WORDS_EACH_SIDE]]
    return Example(answer, " ".join(shown), " ".join(words))


def _read_bank() -> Iterable[Example]:
    for line in (ASSETS / "texts" / "bank.tsv").read_text(encoding="utf-8").splitlines():
        answer, sentence = line.split("\t")
        yield _in_context(answer, *sentence.partition("bank"))


def _read_senseval(word: str, path: Path) -> list[Example]:
    # It looks like XML, but no parser accepts it.
    text = zipfile.Path(path, f"senseval/{word}.pos").read_text(encoding="latin-1")
    pattern = r'senseid="(.*?)".*?<context>(.*?)<head>(.*?)</head>(.*?)</context>'
    return [
        _in_context(SENSES[word][sense], *(re.sub("<[^>]*>", "", part).strip() for part in parts))
        for sense, *parts in re.findall(pattern, text, re.DOTALL)
    ]


def _read_wikigold(path: Path) -> list[Example]:
    examples = []
    for sentence in path.read_text(encoding="utf-8").split("\n\n"):
        tagged = (line.split() for line in sentence.splitlines())
        runs = [(tag, [w for w, _ in run]) for tag, run in groupby(tagged, lambda pair: pair[1])]
        texts = [" ".join(words) for _, words in runs]
        for place, (tag, _) in enumerate(runs):
            if tag in ENTITIES:
                around = " ".join(texts[:place]), texts[place], " ".join(texts[place + 1 :])
                examples.append(_in_context(ENTITIES[tag], *around, is_name=True))
    return examples


def pasted(text: str) -> Corpus:
    """Each line or sentence is an example of unknown class."""
    sentences = [part.strip() for part in re.split(r"(?<=[.!?])\s+|\n", text) if words_of(part)]
    if not 2 <= len(sentences) <= MOST_SENTENCES:
        raise InputError(f"Paste from 2 to {MOST_SENTENCES:,} sentences, not {len(sentences):,}.")
    return Corpus([Example("", one, " ".join(words_of(one))) for one in sentences])


@dataclass(frozen=True)
class TextSource:
    title: str
    credit: str
    # The seed rules that a visitor starts from.
    seeds: str
    read: Callable[[], Iterable[Example]]

    def load(self) -> Corpus:
        return remember(("corpus", self.title), lambda: Corpus(list(self.read())))


def _senseval(word: str, authors: str, seeds: str) -> TextSource:
    read = partial(downloads.read, "text/senseval.zip", partial(_read_senseval, word))
    return TextSource(f"Senseval: “{word}”", f"{authors}, in Pedersen's format", seeds, read)


TEXTS = {
    "bank": TextSource(
        "A small example: “bank”",
        "Written and labelled by a language model for this project, so it is easier than real text",
        "loan -> money\nriver -> river",
        _read_bank,
    ),
    "line": _senseval(
        "line",
        "Leacock et al.",
        "rope, fishing -> cord\nbetween -> division\nwaiting -> formation\ntelephone -> phone\n"
        "product, sales -> product\nspeech -> text",
    ),
    "hard": _senseval(
        "hard", "Leacock et al.", "after:to -> difficult\nafter:look -> harsh\nsurface -> solid"
    ),
    "serve": _senseval(
        "serve",
        "Leacock et al.",
        "dinner, hot -> food\nchairman, president -> office\npurpose -> function\nairport -> area",
    ),
    "interest": _senseval(
        "interest",
        "Bruce and Wiebe",
        "expressed -> attention\nrates -> money\nstake, acquire -> share\nbest -> advantage\n"
        "pursue -> pastime",
    ),
    "wikigold": TextSource(
        "WikiGold: person, place or organisation",
        "Balasuriya et al. 2009, CC BY 4.0",
        "john, william -> person\nyork, california -> place\nuniversity, company -> organisation",
        partial(downloads.read, "text/wikigold.conll.txt", _read_wikigold),
    ),
}
