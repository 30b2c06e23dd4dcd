"""Reads an edge list and a file of labels as a graph."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gdssl_core.common.arrays import UNLABELLED, Matrix
from gdssl_core.common.errors import InputError
from gdssl_core.datasets.networks import Network, undirected
from gdssl_core.datasets.readers import cell_values
from gdssl_core.datasets.readers.columns import Column
from gdssl_core.datasets.readers.files import MAX_EDGES, MAX_ROWS, File, Reading, check_limit
from gdssl_core.datasets.readers.label_column import read_classes
from gdssl_core.datasets.readers.table import Table, read_table

# Nodes can have any name, so only these words show that the first row is a header. They also put
# the columns in order, before any others.
_SOURCE_WORDS, _TARGET_WORDS = ("source", "from", "src", "node1"), ("target", "to", "dst", "node2")
_NODE_WORDS, _LABEL_WORDS = ("node", "id", "name"), ("class", "label")
_HEADER_WORDS = {*_SOURCE_WORDS, *_TARGET_WORDS, *_NODE_WORDS, *_LABEL_WORDS, "weight"}


def _columns(table: Table, *roles: tuple[str, ...]) -> list[Column]:
    """One for each role, by name or else by place, and then the rest."""
    left = {cell_values.name_key(name): column for name, column in table.columns.items()}
    named = [next((left.pop(word) for word in words if word in left), None) for words in roles]
    rest = iter(left.values())
    return [*(column or next(rest) for column in named), *rest]


def _read(file: File, reading: Reading, most_rows: int, nodes: set[str] | None = None) -> Table:
    """With `nodes`, a first row that starts with none of them is a header too."""
    table = read_table(file, replace(reading, header=bool(reading.header)), most_rows + 1)
    if len(table.columns) < 2:
        raise InputError(f"{file.name} needs two columns: two nodes, or a node and its label.")
    if reading.header is None:
        first, second, *_ = columns = [column.cells for column in table.columns.values()]
        top = [cell_values.name_key(cells.iloc[0]) for cells in columns]
        numbered = len(first) > 1 and first.iloc[1:].str.isdigit().all() and not top[0].isdigit()
        stranger = nodes is not None and cell_values.category_key(top[0]) not in nodes
        named = len(_HEADER_WORDS.intersection(top)) > 1
        if named or numbered or (stranger and (second == second.iloc[0]).sum() == 1):
            table = read_table(file, replace(reading, header=True), most_rows)
    return table


def read_network(
    edges: File, labels: File, reading: Reading, unlabelled: tuple[str, ...] = ()
) -> tuple[Network, list[str]]:
    """Rows of `edges` are two nodes and perhaps a weight; those of `labels`, a node and a label."""
    links = _read(edges, reading, MAX_EDGES)
    source, target, *rest = _columns(links, _SOURCE_WORDS, _TARGET_WORDS)
    ends = pd.concat([source.cells, target.cells])
    known = _read(labels, reading, MAX_ROWS, set(map(cell_values.category_key, ends.unique())))
    node, label, *_ = _columns(known, _NODE_WORDS, _LABEL_WORDS)
    for table, cells in ((links, ends), (known, node.cells)):
        for line in cells.index[cells == ""]:
            raise InputError(f"Line {line} of {table.name} lacks a node.")

    places, spellings = pd.concat([ends, node.cells]).factorize()
    merged, _ = pd.factorize(
        np.array([cell_values.category_key(name) for name in spellings], object)
    )
    names = tuple(spellings[np.unique(merged, return_index=True)[1]])
    check_limit(edges.name, len(names), MAX_ROWS, "nodes")
    pairs, labelled = merged[places[: len(ends)]].reshape(2, -1).T, merged[places[len(ends) :]]
    if not np.isin(labelled, pairs).any():
        raise InputError(f"No node of {labels.name} is in {edges.name}. Are the two swapped?")

    classes = read_classes(label, unlabelled)
    truth, given = np.full(len(names), UNLABELLED), classes.truth != UNLABELLED
    truth[labelled[given]] = classes.truth[given]
    for line, name in node.cells[given & (truth[labelled] != classes.truth)].items():
        raise InputError(f'{labels.name} gives "{name}" two labels; one is in line {line}.')

    named = [c for c in rest if cell_values.name_key(c.name) == "weight"]
    numeric = [c for c in rest if c.is_numeric and c.unfit != "dates" and c.name.lower() != "id"]
    weighing = next(iter(named or numeric), None)
    graph = undirected(pairs, len(names), None if weighing is None else _weights(weighing))
    graph.eliminate_zeros()
    weighted = f'weighted by "{weighing.name}"' if weighing else "all of one weight"
    notes = [
        f"The graph has {len(names):,} nodes and {graph.nnz // 2:,} undirected edges, {weighted}.",
        f"Nodes with a label: {(truth != UNLABELLED).sum():,}.",
        *links.notes,
        *known.notes,
        *classes.notes,
    ]
    if strays := len(np.setdiff1d(labelled, pairs)):
        notes.append(f"Nodes of {labels.name} that have no edge: {strays:,}.")
    network = Network(edges.name, graph, truth, classes.names, "your own file", names, private=True)
    return network, notes


def _weights(column: Column) -> Matrix:
    weights = column.numbers()[:, 0]
    for line, cell in column.cells[~(weights >= 0)].items():
        raise InputError(f'In line {line}, the weight must be 0 or more, not "{cell}".')
    return weights
