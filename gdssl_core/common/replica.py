"""What a process knows if it is one of several replicas of the server, behind one proxy."""

import json
import os
from typing import NamedTuple

VARIABLE = "GDSSL_REPLICA_OF"


class Front(NamedTuple):
    """Where the proxy listens, and how many replicas share the machine."""

    host: str
    port: int
    replicas: int

    def as_environment(self) -> dict[str, str]:
        return {VARIABLE: json.dumps(self)}


def front() -> Front | None:
    return Front(*json.loads(given)) if (given := os.environ.get(VARIABLE)) else None


def count() -> int:
    return found.replicas if (found := front()) else 1
