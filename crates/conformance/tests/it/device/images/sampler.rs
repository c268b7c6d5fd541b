//! Which texels a read takes, as OpenCL's "Image Addressing and Filtering" defines it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    None = 0,
    Edge = 2,
    Border = 4,
    Repeat = 6,
    Mirror = 8,
}

#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    pub normalized: bool,
    pub address: Address,
    pub linear: bool,
}

impl Sampler {
    /// The valid samplers: only normalized coordinates repeat.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for address in
            [Address::None, Address::Edge, Address::Border, Address::Repeat, Address::Mirror]
        {
            for (normalized, linear) in [(true, true), (true, false), (false, true), (false, false)]
            {
                if normalized || !matches!(address, Address::Repeat | Address::Mirror) {
                    all.push(Self { normalized, address, linear });
                }
            }
        }
        all
    }

    pub fn bits(self) -> u32 {
        u32::from(self.normalized) | self.address as u32 | if self.linear { 0x20 } else { 0x10 }
    }

    /// The indices along one axis, `None` for the border, and their weights.
    pub fn taps(self, s: f64, size: usize) -> Vec<(Option<usize>, f64)> {
        let s = match self.address {
            Address::Repeat => s - s.floor(),
            Address::Mirror => (s - 2.0 * (0.5 * s).round_ties_even()).abs(),
            _ => s,
        };
        let (u, size) = (if self.normalized { s * size as f64 } else { s }, size as i64);
        let index = |i: f64| match (self.address, i as i64) {
            (Address::Border, i) => (0..size).contains(&i).then_some(i as usize),
            (Address::Repeat, i) => Some(i.rem_euclid(size) as usize),
            // The specification leaves the rest of Address::None open; docs/images.md does not.
            (_, i) => Some(i.clamp(0, size - 1) as usize),
        };
        if !self.linear {
            return vec![(index(u.floor()), 1.0)];
        }
        let first = (u - 0.5).floor();
        let weight = u - 0.5 - first;
        vec![(index(first), 1.0 - weight), (index(first + 1.0), weight)]
    }
}
