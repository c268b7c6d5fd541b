//! Moves values between the order that they have in memory and a vector for each of their elements.

use clbc_llvm::Value;

use super::memory::Access;
use super::{Widener, has_quads};

impl<'m> Widener<'m> {
    /// An access by whole vectors. It reads nothing before the first lane's value or after the last lane's.
    pub(super) fn covered(
        &self,
        access: &Access<'m>,
        first: Value<'m>,
        stride: i64,
    ) -> Vec<Value<'m>> {
        let (build, lanes, length) = (&self.build, access.lanes, access.ty.length());
        let at = |bytes: i64| build.offset(first, self.module.int(64).constant(bytes));
        if stride < 0 {
            let reversed = access.of_lanes(build, (0..lanes).rev());
            let parts = self.covered(&reversed, at((lanes as i64 - 1) * stride), -stride);
            return parts
                .into_iter()
                .map(|part| build.shuffle(part, part, (0..lanes).rev()))
                .collect();
        }
        let (ty, size) =
            (access.ty.element().vector(lanes), self.module.size_of(access.ty.element()));
        let spacing = stride as usize / size;
        let element = |index: usize| at((index * size) as i64);
        let piece_mask = |mask: Value<'m>, piece: usize| {
            let owner =
                |index: usize| if index % spacing < length { index / spacing } else { lanes };
            build.shuffle(mask, mask.ty().zero(), (piece * lanes..(piece + 1) * lanes).map(owner))
        };
        let masked = |name: &str, arguments: &[Value]| {
            let intrinsic = self.module.intrinsic(name, &[ty, first.ty()]);
            build.call(intrinsic, arguments).confined_like(access.original)
        };
        if let Some(parts) = &access.stored {
            let all = self.module.int(1).vector(lanes).constant(-1);
            let mask = access.mask.or((spacing > length).then_some(all));
            let padded: Vec<Value> = parts.iter().copied().cycle().take(spacing).collect();
            for (piece, value) in self.interleave(padded).into_iter().enumerate() {
                let address = element(piece * lanes);
                match mask {
                    Some(mask) => {
                        _ = masked("masked.store", &[value, address, piece_mask(mask, piece)])
                    }
                    None => access.store(build, value, address),
                }
            }
            return Vec::new();
        }
        let load = |piece: usize| {
            if let Some(mask) = access.mask {
                return masked(
                    "masked.load",
                    &[element(piece * lanes), piece_mask(mask, piece), ty.zero()],
                );
            }
            let back = ((piece + 1) * lanes).saturating_sub((lanes - 1) * spacing + length);
            let value = access.load(build, ty, element(piece * lanes - back));
            build.shuffle(value, value, (0..lanes).map(|lane| (lane + back).min(lanes - 1)))
        };
        self.deinterleave((0..spacing).map(load).collect())[..length].to_vec()
    }

    /// Of `n` vectors that lie end to end, the `n` that each hold every `n`th element.
    fn deinterleave(&self, mut pieces: Vec<Value<'m>>) -> Vec<Value<'m>> {
        let (count, lanes) = (pieces.len(), pieces[0].ty().length());
        if !count.is_power_of_two() {
            return (0..count)
                .map(|part| self.pick_among(&pieces, |lane| lane * count + part))
                .collect();
        }
        for _ in 0..count.ilog2() {
            let half = |parity: usize| {
                let sources = (0..lanes).map(move |lane| 2 * lane + parity);
                pieces
                    .chunks(2)
                    .map(move |pair| self.build.shuffle(pair[0], pair[1], sources.clone()))
            };
            pieces = half(0).chain(half(1)).collect();
        }
        pieces
    }

    /// The inverse of [`deinterleave`](Self::deinterleave).
    fn interleave(&self, mut parts: Vec<Value<'m>>) -> Vec<Value<'m>> {
        let (count, lanes) = (parts.len(), parts[0].ty().length());
        if !count.is_power_of_two() {
            let source = |index: usize| index % count * lanes + index / count;
            return (0..count)
                .map(|piece| self.pick_among(&parts, |lane| source(piece * lanes + lane)))
                .collect();
        }
        for _ in 0..count.ilog2() {
            let zip = |piece: usize| {
                let source = |lane: usize| (piece % 2 * lanes + lane) / 2 + lane % 2 * lanes;
                self.build.shuffle(
                    parts[piece / 2],
                    parts[(piece + count) / 2],
                    (0..lanes).map(source),
                )
            };
            parts = (0..count).map(zip).collect();
        }
        parts
    }

    /// A shuffle of any number of vectors, whose elements are counted end to end.
    fn pick_among(&self, vectors: &[Value<'m>], source: impl Fn(usize) -> usize) -> Value<'m> {
        let lanes = vectors[0].ty().length();
        let merge = |result: Value<'m>, (number, &vector): (usize, &Value<'m>)| {
            let from = |lane: usize| {
                if source(lane) / lanes == number { lanes + source(lane) % lanes } else { lane }
            };
            self.build.shuffle(result, vector, (0..lanes).map(from))
        };
        vectors.iter().enumerate().fold(vectors[0].ty().poison(), merge)
    }

    pub(super) fn lane_by_lane(
        &self,
        access: &Access<'m>,
        addresses: &[Value<'m>],
    ) -> Vec<Value<'m>> {
        let (build, lanes) = (&self.build, access.lanes);
        let is_quad = has_quads(self.module, access.ty) && lanes >= 4;
        if is_quad && access.ty.length() > 4 {
            let quad = |start: usize| {
                let stored = access.stored.as_ref().map(|parts| parts[start..][..4].to_vec());
                let addresses: Vec<Value> =
                    addresses.iter().map(|&it| build.field(it, 4 * start)).collect();
                self.lane_by_lane(
                    &Access { ty: access.ty.element().vector(4), stored, ..*access },
                    &addresses,
                )
            };
            return (0..access.ty.length()).step_by(4).flat_map(quad).collect();
        }
        if let Some(parts) = &access.stored {
            let rows = if is_quad { self.transpose(parts) } else { Vec::new() };
            for (lane, &address) in addresses.iter().enumerate() {
                let value = if is_quad {
                    build.slice(rows[lane % 4], lane / 4 * 4, 4)
                } else {
                    build.put_together(
                        access.ty,
                        &parts.iter().map(|&part| build.extract(part, lane)).collect::<Vec<_>>(),
                    )
                };
                access.store(build, value, address);
            }
            return Vec::new();
        }
        let values: Vec<Value> =
            addresses.iter().map(|&address| access.load(build, access.ty, address)).collect();
        if is_quad {
            let row = |row: usize| {
                build.concatenate(&values[row..].iter().copied().step_by(4).collect::<Vec<_>>())
            };
            return self.transpose(&[0, 1, 2, 3].map(row));
        }
        let scalars: Vec<Vec<Value>> =
            values.into_iter().map(|value| build.take_apart(value)).collect();
        let part = |index: usize| {
            build.collect(&(0..lanes).map(|lane| scalars[lane][index]).collect::<Vec<_>>())
        };
        (0..access.ty.length()).map(part).collect()
    }

    /// Transposes each 4 x 4 block of four vectors, with shuffles that stay inside 128 bits.
    fn transpose(&self, rows: &[Value<'m>]) -> Vec<Value<'m>> {
        let lanes = rows[0].ty().length();
        let unzip = |left: Value, right: Value| {
            [0, 1].map(|parity| {
                let source =
                    |lane: usize| lane / 4 * 4 + lane % 2 * 2 + parity + lane % 4 / 2 * lanes;
                self.build.shuffle(left, right, (0..lanes).map(source))
            })
        };
        let ([even_low, odd_low], [even_high, odd_high]) =
            (unzip(rows[0], rows[1]), unzip(rows[2], rows[3]));
        let ([x, z], [y, w]) = (unzip(even_low, even_high), unzip(odd_low, odd_high));
        vec![x, y, z, w]
    }
}
