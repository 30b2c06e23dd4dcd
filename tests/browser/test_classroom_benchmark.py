"""Two visitors on one server at once, as the classroom benchmark drives them."""

import asyncio
import random

from tests.benchmarks.classroom import Outcome, crossed_answers, move_a_slider
from tests.benchmarks.visitor import Visitor
from tests.support.browser.harness import run_coroutine


def test_each_visitor_gets_their_own_answer_and_the_benchmark_notices_a_swap(server):
    outcome = Outcome()

    async def visit(seed):
        visitor = Visitor(server.url, "learner", {"data": "digits", "seed": str(seed)})
        await visitor.open()
        await move_a_slider(visitor, random.Random(seed), outcome)
        await visitor.socket.close()
        return visitor.errors

    async def both():
        return await asyncio.gather(visit(1), visit(2))

    assert run_coroutine(both()) == [[], []]
    assert crossed_answers(outcome) == 0

    (sent, link, points, _), (*_, others_sentences) = outcome.seen
    assert crossed_answers(Outcome(seen=[(sent, link, points, others_sentences)])) == 1
