"""Registry entries: lecture."""

from gdssl_core.methods.entry import Method

METHODS: dict[str, Method] = {}
