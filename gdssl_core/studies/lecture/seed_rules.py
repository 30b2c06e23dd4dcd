"""Yarowsky's algorithm on a corpus, from seed rules as a visitor types them."""

import re
from dataclasses import dataclass

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Indices
from gdssl_core.common.cache import remember
from gdssl_core.common.errors import InputError
from gdssl_core.common.labels import classes_of
from gdssl_core.datasets.texts import JOINT, Corpus, words_of
from gdssl_core.estimators.decision_list import DecisionList
from gdssl_core.estimators.yarowsky import Yarowsky
from gdssl_core.studies import verdicts
from gdssl_core.studies.scoring import accuracy
from gdssl_core.studies.verdicts import percent


def parse_seeds(text: str, corpus: Corpus) -> dict[str, str]:
    """From lines such as "loan, before:central -> money" to each feature's class."""
    known = {word for example in corpus.examples for word in example.words.split()}
    classes, seeds = {name.lower(): name for name in corpus.class_names}, dict[str, str]()
    for line in filter(str.strip, text.splitlines()):
        typed, *names = (part.strip() for part in re.split("->|=>|→|=", line))
        if len(names) != 1 or not names[0] or not words_of(typed):
            raise InputError(f'"{line}" is not a seed rule. Write it as: word -> class')
        if corpus.class_names and names[0].lower() not in classes:
            raise InputError(f'"{names[0]}" is no class here. Use {", ".join(classes.values())}.')
        answer = classes.setdefault(names[0].lower(), names[0])
        for word in typed.lower().replace(",", " ").split():
            feature = word.replace(":", JOINT)
            if feature not in known:
                raise InputError(f'No example has the word "{word}". Choose another seed.')
            if seeds.setdefault(feature, answer) != answer:
                raise InputError(f'"{word}" is a seed for two classes. Keep one of them.')
    if len(set(seeds.values())) < 2:
        raise InputError("Give seed rules for two classes or more, one per line: word -> class")
    return seeds


@dataclass(frozen=True)
class Rule:
    text: str
    confidence: float
    # The examples for which it is the first rule to match.
    decides: Indices


@dataclass(frozen=True)
class Growth:
    """The first round has the seeds alone, and the last has no threshold."""

    class_names: tuple[str, ...]
    # (rounds, examples), UNLABELLED where no rule matches.
    answers: Codes
    # Each round's decision list, strongest rule first.
    lists: list[list[Rule]]


def with_fallback(answers: Codes) -> Codes:
    """An example that no rule matches gets the commonest answer."""
    return np.where(answers == UNLABELLED, np.bincount(answers[answers >= 0]).argmax(), answers)


def grow(corpus: Corpus, seed_text: str, pace: int) -> Growth:
    """The true classes play no part."""

    def run() -> Growth:
        seeds, texts = parse_seeds(seed_text, corpus), [one.words for one in corpus.examples]
        names = corpus.class_names or tuple(dict.fromkeys(seeds.values()))
        model = Yarowsky({word: names.index(name) for word, name in seeds.items()})
        model.set_params(rules_per_round=pace).fit(texts)
        present, lists = model.presence(texts), []
        for step in model.history_:
            assert isinstance(step.model, DecisionList)
            deciding = step.model.deciding_rules(present)
            listed = model.rules_of(step.model)
            order = np.argsort(deciding, kind="stable")
            groups = np.split(order, np.searchsorted(deciding[order], np.arange(len(listed))))
            rules = [
                Rule(f"{word.replace(JOINT, ':')} → {names[code]}", confidence, rows)
                for (word, code, confidence), rows in zip(listed, groups[1:], strict=True)
            ]
            lists.append(rules)
        answers = classes_of([step.labels for step in model.history_], model.classes_)
        return Growth(names, answers, lists)

    return remember(("yarowsky", corpus.key, seed_text, pace), run)


def accuracies(corpus: Corpus, growth: Growth) -> dict[str, float]:
    """On every example. One that no rule matches gets the list's commonest answer."""
    truth = corpus.truth
    return {
        "commonest class": accuracy(
            np.full_like(truth, np.bincount(truth.clip(0)).argmax()), truth
        ),
        "seeds alone": accuracy(with_fallback(growth.answers[0]), truth),
        "Yarowsky": accuracy(with_fallback(growth.answers[-1]), truth),
    }


def verdict(corpus: Corpus, growth: Growth) -> verdicts.Verdict:
    if not corpus.class_names:
        return verdicts.Verdict("unknown", "Pasted text has no true classes: accuracy is unknown.")
    commonest, seeds, grown = accuracies(corpus, growth).values()
    where = f"on {len(corpus.examples):,} examples"
    found = verdicts.judge("Growing the list", seeds, grown, where)
    floor = f" The commonest class scores {percent(commonest)}"
    return verdicts.Verdict(
        "hurts" if grown < commonest else found.outcome,
        found.sentence + floor + (", which is better." if grown < commonest else "."),
    )
