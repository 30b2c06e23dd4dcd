"""A multilayer perceptron (MLP): layers of weighted sums, each bent by tanh before the next."""

from collections.abc import Sequence
from itertools import pairwise

import autograd.numpy as np
from autograd.extend import defvjp, primitive
from autograd.tracer import getval
from numpy.random import Generator

from gdssl_core.common.arrays import Matrix

# The weights and the offsets of each layer.
Layers = list[tuple[Matrix, Matrix]]

# autograd's own rule for the slope of tanh is slower, and overflows for large sums.
tanh = primitive(np.tanh)
defvjp(tanh, lambda result, sums: lambda slope: slope * (1 - result**2))


def random_layers(sizes: Sequence[int], rng: Generator) -> Layers:
    """Starting weights for standardised features. `sizes` runs from the features to the classes."""
    layers = [
        (rng.normal(size=(inputs, outputs)) * np.sqrt(2 / inputs), np.zeros(outputs))
        for inputs, outputs in pairwise(sizes)
    ]
    # With few features, the first layer's bends must be sharp and scattered over the data, or the
    # boundary stays nearly straight. With many features, that would only add noise.
    sharpness = 4 / sizes[0]
    layers[0] = layers[0][0] * np.sqrt(2 * sharpness), rng.normal(size=sizes[1]) * sharpness / 2
    # The network starts unsure, so that no guess passes a threshold by chance.
    layers[-1] = layers[-1][0] / 5, layers[-1][1]
    return layers


def log_softmax(scores: Matrix) -> Matrix:
    """From scores (rows, classes) to the logarithm of each class's probability."""
    scores = scores - getval(scores).max(axis=1, keepdims=True)
    return scores - np.log(np.sum(np.exp(scores), axis=1, keepdims=True))


def log_probabilities(layers: Layers, x: Matrix) -> Matrix:
    *hidden, (last_weights, last_offsets) = layers
    for weights, offsets in hidden:
        x = tanh(np.dot(x, weights) + offsets)
    return log_softmax(np.dot(x, last_weights) + last_offsets)


def cross_entropy(logs: Matrix, targets: Matrix) -> float:
    """The mean of -ln p(target class). A row of `targets` that is all 0 costs nothing."""
    return -np.sum(targets * logs) / len(targets)
