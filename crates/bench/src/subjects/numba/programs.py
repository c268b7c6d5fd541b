"""Whole programs, as loops for Numba and as array expressions for NumPy.

Each takes three arrays of numbers from 0 to 1, and returns an array.
"""

import math
from typing import Any

import numpy as np

Array = Any

RATE = 0.02
VOLATILITY = 0.3
# Abramowitz and Stegun's formula 26.2.17, since NumPy has no erf.
P = 0.2316419
B1, B2, B3, B4, B5 = 0.319381530, -0.356563782, 1.781477937, -1.821255978, 1.330274429
DENSITY = 1 / math.sqrt(2 * math.pi)

MEANS = np.linspace(0, 1, 16)
PRECISIONS = np.linspace(5, 50, 16)
WEIGHTS = np.sqrt(PRECISIONS) * DENSITY / 16

EARTH_DIAMETER = 12742.0


def black_scholes(a: Array, b: Array, c: Array) -> Array:
    def distribution(d: float) -> float:
        k = 1 / (1 + P * abs(d))
        series = k * (B1 + k * (B2 + k * (B3 + k * (B4 + k * B5))))
        tail = DENSITY * math.exp(-0.5 * d * d) * series
        return 1 - tail if d > 0 else tail

    call = np.empty_like(a)
    for i in range(len(a)):
        price, strike, years = 5 + 25 * a[i], 1 + 99 * b[i], 0.25 + 10 * c[i]
        spread = VOLATILITY * math.sqrt(years)
        d = (math.log(price / strike) + (RATE + VOLATILITY**2 / 2) * years) / spread
        paid = strike * math.exp(-RATE * years)
        call[i] = price * distribution(d) - paid * distribution(d - spread)
    return call


def black_scholes_in_numpy(a: Array, b: Array, c: Array) -> Array:
    def distribution(d: Array) -> Array:
        k = 1 / (1 + P * np.abs(d))
        series = k * (B1 + k * (B2 + k * (B3 + k * (B4 + k * B5))))
        tail = DENSITY * np.exp(-0.5 * d * d) * series
        return np.where(d > 0, 1 - tail, tail)

    price, strike, years = 5 + 25 * a, 1 + 99 * b, 0.25 + 10 * c
    spread = VOLATILITY * np.sqrt(years)
    d = (np.log(price / strike) + (RATE + VOLATILITY**2 / 2) * years) / spread
    paid = strike * np.exp(-RATE * years)
    return price * distribution(d) - paid * distribution(d - spread)


def mixture(a: Array, b: Array, c: Array) -> Array:
    """Each point's log-likelihood under 16 Gaussians."""
    density = np.zeros_like(a)
    for k in range(len(MEANS)):
        mean, precision, weight = MEANS[k], PRECISIONS[k], WEIGHTS[k]
        for i in range(len(a)):
            density[i] += weight * math.exp(-0.5 * precision * (a[i] - mean) ** 2)
    return np.log(density)


def mixture_by_sums(a: Array, b: Array, c: Array) -> Array:
    """The same, with the sum innermost."""
    likelihood = np.empty_like(a)
    for i in range(len(a)):
        density = 0.0
        for k in range(len(MEANS)):
            exponent = -0.5 * PRECISIONS[k] * (a[i] - MEANS[k]) ** 2
            density += WEIGHTS[k] * math.exp(exponent)
        likelihood[i] = math.log(density)
    return likelihood


def mixture_in_numpy(a: Array, b: Array, c: Array) -> Array:
    density = np.zeros_like(a)
    for mean, precision, weight in zip(MEANS, PRECISIONS, WEIGHTS):
        density += weight * np.exp(-0.5 * precision * (a - mean) ** 2)
    return np.log(density)


def haversine(a: Array, b: Array, c: Array) -> Array:
    distance = np.empty_like(a)
    for i in range(len(a)):
        start, end, turn = 3 * a[i] - 1.5, 3 * b[i] - 1.5, 6 * c[i] - 3
        across = math.cos(start) * math.cos(end) * math.sin(turn / 2) ** 2
        chord = math.sqrt(math.sin((end - start) / 2) ** 2 + across)
        distance[i] = EARTH_DIAMETER * math.asin(chord)
    return distance


def haversine_in_numpy(a: Array, b: Array, c: Array) -> Array:
    start, end, turn = 3 * a - 1.5, 3 * b - 1.5, 6 * c - 3
    across = np.cos(start) * np.cos(end) * np.sin(turn / 2) ** 2
    return EARTH_DIAMETER * np.arcsin(np.sqrt(np.sin((end - start) / 2) ** 2 + across))


NUMPY = {"error_model": "numpy"}

# The title, the two forms, Numba's options, and whether it counts in the mean.
ALL: list[tuple[str, Any, Any, dict[str, str], bool]] = [
    ("Black-Scholes", black_scholes, black_scholes_in_numpy, {}, True),
    ("Gaussian mixture", mixture, mixture_in_numpy, {}, True),
    ("Haversine", haversine, haversine_in_numpy, {}, True),
    ("Mixture, sum innermost", mixture_by_sums, mixture_in_numpy, {}, False),
    ("Black-Scholes, unchecked", black_scholes, black_scholes_in_numpy, NUMPY, False),
]
