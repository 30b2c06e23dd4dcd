"""Yarowsky's decision list as it grows, beside the examples that it covers."""

from itertools import pairwise

import numpy as np

from gdssl_core.common.arrays import UNLABELLED, Codes, Matrix
from gdssl_core.datasets.texts import Corpus
from gdssl_core.figures.style import GREY
from gdssl_core.figures.viewers.content import Curve, Panel, Player, Viewer
from gdssl_core.scene.methods import METHODS
from gdssl_core.studies.lecture.seed_rules import Growth, Rule, accuracies, with_fallback
from gdssl_core.studies.scoring import accuracy
from gdssl_core.studies.verdicts import percent

RULES_SHOWN = 40
HEADER = ("#", "Rule", "Confidence", "Decides", "For example")


def _table(corpus: Corpus, rules: list[Rule], before: list[Rule]) -> list[tuple[str, ...]]:
    """The rules that decide the most examples, and the new ones before any other."""
    earlier = {rule.text for rule in before}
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
    shares = [accuracy(with_fallback(frame), truth) for frame in answers]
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
        f"{len(rules):,} rules cover {seen.sum():,} examples. Accuracy on those: "
        f"{percent(accuracy(frame[seen], truth[seen]))}. The rest get the commonest answer."
        for rules, frame, seen in zip(growth.lists, answers, covered, strict=True)
    ]
    notes[-1] = f"The last round drops the 95% threshold. {notes[-1]}"
    tables = [_table(corpus, now, before) for before, now in pairwise([[], *growth.lists])]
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
        player=Player(steps, curves, notes, "round", start=1, tables=tables),
        no_answer="no rule yet",
        mark_wrong=True,
        captions=[example.shown[:200] for example in corpus.examples],
    )
