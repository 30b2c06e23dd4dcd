"""Every method that the comparing pages offer, by its name in links."""

from gdssl_core.methods import beyond, lecture, paper
from gdssl_core.methods.entry import Method

METHODS: dict[str, Method] = {**paper.METHODS, **lecture.METHODS, **beyond.METHODS}
