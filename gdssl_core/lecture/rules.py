"""Yarowsky's algorithm on a corpus, from seed rules as a visitor types them."""

import re
from dataclasses import dataclass

import numpy as np

from gdssl_core.arrays import UNLABELLED, Codes, Indices, Matrix
from gdssl_core.cache import remember
from gdssl_core.datasets.texts import JOINT, Corpus, words_of
from gdssl_core.errors import InputError
from gdssl_core.experiments import report
from gdssl_core.experiments.report import percent
from gdssl_core.experiments.scoring import accuracy
from gdssl_core.figures.style import GREY
from gdssl_core.figures.viewer import Curve, Panel, Player, Viewer
from gdssl_core.methods.decision_list import DecisionList
from gdssl_core.methods.registry import METHODS
from gdssl_core.methods.yarowsky import Yarowsky

RULES_SHOWN = 40
HEADER = ("#", "Rule", "Confidence", "Decides", "For example")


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
    # For each round, what the player shows of its list.
    tables: list[list[tuple[str, ...]]]
    sizes: list[int]
    rules: list[Rule]


def _with_fallback(answers: Codes) -> Codes:
    return np.where(answers == UNLABELLED, np.bincount(answers[answers >= 0]).argmax(), answers)


def _table(corpus: Corpus, rules: list[Rule], earlier: set[str]) -> list[tuple[str, ...]]:
    """The rules that decide the most examples, and the new ones before any other."""
    order = sorted(
        range(len(rules)), key=lambda n: (rules[n].text in earlier, -len(rules[n].decides))
    )
    rows: list[tuple[str, ...]] = [HEADER]
    for place in sorted(order[:RULES_SHOWN]):
        rule = rules[place]
        example = corpus.examples[rule.decides[0]].shown if len(rule.decides) else ""
        number = f"{place + 1}{' new' * (rule.text not in earlier)}"
        rows.append((number, rule.text, f"{rule.confidence:.3f}", f"{len(rule.decides)}", example))
    return rows


def grow(corpus: Corpus, seed_text: str, pace: int) -> Growth:
    """The true classes play no part."""

    def run() -> Growth:
        seeds, texts = parse_seeds(seed_text, corpus), [one.words for one in corpus.examples]
        names = corpus.class_names or tuple(dict.fromkeys(seeds.values()))
        model = Yarowsky({word: names.index(name) for word, name in seeds.items()})
        model.set_params(rules_per_round=pace).fit(texts)
        present, tables, sizes, rules = model.presence(texts), [], [], list[Rule]()
        for step in model.history_:
            assert isinstance(step.model, DecisionList)
            earlier, deciding = {rule.text for rule in rules}, step.model.deciding_rules(present)
            listed = model.rules_of(step.model)
            order = np.argsort(deciding, kind="stable")
            groups = np.split(order, np.searchsorted(deciding[order], np.arange(len(listed))))
            rules = [
                Rule(f"{word.replace(JOINT, ':')} → {names[code]}", confidence, rows)
                for (word, code, confidence), rows in zip(listed, groups[1:], strict=True)
            ]
            tables.append(_table(corpus, rules, earlier))
            sizes.append(len(rules))
        answers = np.append(model.classes_, UNLABELLED)[[step.labels for step in model.history_]]
        return Growth(names, answers, tables, sizes, [r for r in rules if len(r.decides)])

    return remember(("yarowsky", corpus.key, seed_text, pace), run)


def accuracies(corpus: Corpus, growth: Growth) -> dict[str, float]:
    """On every example. One that no rule matches gets the list's commonest answer."""
    truth = corpus.truth
    return {
        "commonest class": accuracy(
            np.full_like(truth, np.bincount(truth.clip(0)).argmax()), truth
        ),
        "seeds alone": accuracy(_with_fallback(growth.answers[0]), truth),
        "Yarowsky": accuracy(_with_fallback(growth.answers[-1]), truth),
    }


def verdict(corpus: Corpus, growth: Growth) -> report.Verdict:
    if not corpus.class_names:
        return report.Verdict("unknown", "Pasted text has no true classes: accuracy is unknown.")
    commonest, seeds, grown = accuracies(corpus, growth).values()
    where = f"on {len(corpus.examples):,} examples"
    found = report.judge("Growing the list", seeds, grown, where)
    floor = f" The commonest class scores {percent(commonest)}"
    return report.Verdict(
        "hurts" if grown < commonest else found.outcome,
        found.sentence + floor + (", which is better." if grown < commonest else "."),
    )


def _blocks(truth: Codes) -> Matrix:
    """A grid, filled column by column, with a gap after each true class."""
    height, order = max(1, round(np.sqrt(len(truth) / 1.8))), np.argsort(truth, kind="stable")
    positions, left = np.empty((len(truth), 2)), 0
    for rows in np.split(order, np.flatnonzero(np.diff(truth[order])) + 1):
        across, down = np.divmod(np.arange(len(rows)), height)
        positions[rows] = np.column_stack([left + across, -down])
        left += across[-1] + 2 + height // 20
    return positions


def viewer(corpus: Corpus, growth: Growth) -> Viewer:
    truth, answers, colour = corpus.truth, growth.answers, METHODS["yarowsky"].colour
    covered, levels = answers != UNLABELLED, accuracies(corpus, growth)
    shares = [accuracy(_with_fallback(frame), truth) for frame in answers]
    curves = [
        Curve("Coverage:", "share", [("examples with a rule", colour, covered.mean(axis=1))]),
        Curve(
            "Accuracy:",
            "share",
            [
                ("commonest class", "#cc79a7", [levels["commonest class"]] * len(shares)),
                ("seeds alone", GREY, shares[:1] * len(shares)),
                ("now", colour, shares),
            ],
        ),
    ]
    notes = [
        f"{size:,} rules cover {seen.sum():,} examples. Accuracy on those: "
        f"{percent(accuracy(frame[seen], truth[seen]))}. The rest get the commonest answer."
        for size, frame, seen in zip(growth.sizes, answers, covered, strict=True)
    ]
    notes[-1] = f"The last round drops the 95% threshold. {notes[-1]}"
    steps = [str(number) for number in range(len(notes))]
    grouping = "grouped by true class" if corpus.class_names else "in the order of the text"
    hint = "Hover over one to read it"
    return Viewer(
        [
            Panel(
                "The examples", _blocks(truth), answers, subtitle=grouping, note=hint, accent=colour
            )
        ],
        growth.class_names,
        np.arange(len(truth)),
        truth,
        np.full(len(truth), UNLABELLED),
        height=130,
        player=Player(steps, curves, notes, "round", start=1, tables=growth.tables),
        no_answer="no rule yet",
        mark_wrong=True,
        captions=[example.shown[:200] for example in corpus.examples],
    )
