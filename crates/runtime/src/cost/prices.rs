//! Estimates, which no measurement has calibrated.

use super::Prices;

pub const PRICES: Prices = Prices {
    scalar: 0.05,
    scalar_latency: 0.25,
    vector: 0.08,
    vector_latency: 0.5,
    float_latency: 0.9,
    load: 0.125,
    store: 0.25,
    load_latency: 1.1,
    lane: 0.15,
    gathered_lane: 0.24,
    division: 1.5,
    math: 4.0,
    math_latency: 16.0,
    serial_lane: 1.0,
};
