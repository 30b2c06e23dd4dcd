"""A question that is put to the class, and the votes on it."""

import hashlib
import html
import json
from collections import Counter
from dataclasses import dataclass, field

from gdssl_core.common.errors import InputError
from gdssl_core.lessons.steps import Lesson, Step
from gdssl_core.lessons.texts import parts_of
from gdssl_core.server.votes import limits


@dataclass
class Question:
    # Tells a question that the presenter comes back to from a new one.
    key: str
    lesson: str
    step: str
    text: str
    question: str
    choices: list[str]
    # Its place in the room, from 1.
    number: int = 0
    # The solver's choices. They are not known here before the reveal.
    right: list[int] | None = None
    # From each voter to their choice.
    votes: dict[str, int] = field(default_factory=dict)
    # The HTML of the text, the question and each choice. Empty if their plain words are all.
    markup: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, stored: str) -> "Question | None":
        """Reads the JSON of its fields. Gives None if that is damaged."""
        try:
            found = cls(**json.loads(stored))
            texts = [found.key, found.lesson, found.step, found.text, found.question]
            picks = list(found.votes.values()) + (found.right or [])
            has_texts = all(isinstance(text, str) for text in texts + found.choices + found.markup)
            has_markup = len(found.markup) in (0, 2 + len(found.choices))
            has_picks = all(pick in range(len(found.choices)) for pick in picks)
        except (ValueError, TypeError, AttributeError):
            return None
        return found if has_texts and has_markup and has_picks else None

    @property
    def revealed(self) -> bool:
        return self.right is not None

    @property
    def choices_as_html(self) -> list[str]:
        return self.markup[2:] or list(map(html.escape, self.choices))

    @property
    def counts(self) -> list[int]:
        counted = Counter(self.votes.values())
        return [counted[at] for at in range(len(self.choices))]


def question_of(lesson: Lesson, step: Step) -> Question:
    """A lesson's step as the question that phones are shown."""
    if len(step.choices) > limits.CHOICES:
        raise InputError(
            f"The class cannot vote on this question. It has {len(step.choices):,} choices, and a "
            f"vote takes at most {limits.CHOICES}."
        )
    scenes = step.scenes(step.scene)
    filled = ["".join(template.fill(scenes)) for template in (step.text, step.question)]
    title, name = titles_of(lesson, step)
    text, question = (_truncate(words, limits.TEXT_LENGTH) for words in filled)
    choices = [_truncate(option.text, limits.CHOICE_LENGTH) for option in step.choices]
    key = hashlib.sha256(json.dumps([title, step.key, question]).encode()).hexdigest()
    plain = [text, question, *choices]
    templates = [step.text, step.question, *(option.words for option in step.choices)]
    markup = [
        _for_a_phone(template.to_html(scenes), words, "".join(template.fill(scenes)))
        for template, words in zip(templates, plain, strict=True)
    ]
    has_markup = any("<" in one for one in markup)
    return Question(key, title, name, text, question, choices, markup=markup if has_markup else [])


def _for_a_phone(markup: str, words: str, all_words: str) -> str:
    """An image leaves only its description. A text that is too long is its plain `words`."""
    markup = "".join(
        html.escape(content) if kind == "image" else source
        for kind, content, source in parts_of(markup)
        # A number is in bold beside a figure, and a phone has none.
        if source not in ("<b>", "</b>")
    )
    fits = words == all_words and len(markup) <= limits.MARKUP_LENGTH
    return markup if fits else html.escape(words)


def titles_of(lesson: Lesson, step: Step) -> tuple[str, str]:
    """The lesson's and the step's title. Unlike a question's key, they need no solved scene."""
    return _truncate(lesson.title, limits.TEXT_LENGTH), _truncate(step.title, limits.TEXT_LENGTH)


def _truncate(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def voter_of(secret: str, code: str) -> str:
    """Names a browser within one room. It leads to no cookie, upload or other room."""
    return hashlib.sha256(f"voter {code} {secret}".encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Ballot:
    voter: str
    question: int
    choice: int

    @classmethod
    def parse(cls, voter: str, message: str) -> "Ballot":
        """Reads what a phone sent: {"question": 1, "choice": 0}."""
        if len(message) > limits.MESSAGE_LENGTH:
            raise InputError(f"A vote has at most {limits.MESSAGE_LENGTH} characters.")
        try:
            sent = json.loads(message)
            numbers = [sent["question"], sent["choice"]]
        except (ValueError, KeyError, TypeError):
            numbers = [None]
        if any(type(number) is not int for number in numbers):
            raise InputError("A vote must give the numbers of a question and of a choice.")
        return cls(voter, *numbers)


def add_vote(question: Question | None, ballot: Ballot) -> str:
    """Adds the vote to the question on screen. Gives the reason if it cannot, or else ""."""
    if question is None or question.number != ballot.question:
        return "the lecturer has moved on from that question"
    if question.revealed:
        return "the answer had already been revealed"
    if not 0 <= ballot.choice < len(question.choices):
        return "the question has no such choice"
    if ballot.voter not in question.votes and len(question.votes) >= limits.VOTERS:
        return f"a question takes at most {limits.VOTERS:,} voters"
    question.votes[ballot.voter] = ballot.choice
    return ""
