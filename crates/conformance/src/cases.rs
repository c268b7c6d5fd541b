//! Arguments and their right results, computed once for all widths and selectors.

use fastrand::Rng;

use crate::expect::Expect;
use crate::overload::{Overload, Param};
use crate::table::{Call, Row, Shape};
use crate::types::{Scalar, Type, Value};
use crate::{hard, inputs, midpoints};

/// Cases come in groups that fill whole vectors of every width.
const GROUP: usize = 48;

/// One parameter's or the result's part in a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    /// Its values in one case.
    pub ty: Type,
    /// Whether the function reads it.
    pub input: bool,
    /// Whether the function writes it.
    pub output: bool,
    /// Whether it is a scalar that serves all lanes of a vector call.
    pub shared: bool,
}

/// What the cases of an overload depend on. Overloads with equal forms share them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    /// The row's family.
    pub family: &'static str,
    /// The result, with no lanes if it is `void`, and then the parameters.
    pub columns: Vec<Column>,
    /// See [`Call::vector`].
    pub vector: bool,
    /// Whether the row's limit gives way to correct rounding.
    pub correctly_rounded: bool,
}

impl Form {
    /// The form of an overload.
    pub fn of(row: &'static Row, overload: &Overload) -> Self {
        let by_lane = matches!(row.shape, Shape::Lanes | Shape::Masks);
        let per_case = |ty: Type| if by_lane { ty.scalar.lanes(1) } else { ty };
        let ty = (row.returns)(overload).map_or(Scalar::Char.lanes(0), per_case);
        let result = Column { ty, input: false, output: true, shared: false };
        let column = |param: &Param| {
            let output = param.pointer.is_some_and(|pointer| !pointer.read_only);
            let ty = match row.shape {
                Shape::Memory { length, .. } if param.pointer.is_some() => {
                    param.ty.scalar.lanes(length)
                }
                _ => per_case(param.ty),
            };
            let shared = by_lane && param.ty.lanes < overload.lanes();
            Column { ty, input: !(by_lane && output), output, shared }
        };
        let columns = [result].into_iter().chain(overload.params.iter().map(column)).collect();
        let vector = row.shape == Shape::Masks && overload.lanes() > 1;
        Self { family: &row.family, columns, vector, correctly_rounded: false }
    }

    /// The type of each argument value in a case.
    pub fn argument_types(&self) -> Vec<Scalar> {
        self.inputs().flat_map(|column| vec![column.ty.scalar; column.ty.lanes]).collect()
    }

    /// The type of each column that the function writes.
    pub fn result_types(&self) -> impl Iterator<Item = Scalar> {
        self.columns.iter().filter(|column| column.output).map(|column| column.ty.scalar)
    }

    /// The number of values that the function writes in a case.
    pub fn result_count(&self) -> usize {
        self.columns.iter().filter(|column| column.output).map(|column| column.ty.lanes).sum()
    }

    /// The columns that the function reads.
    pub fn inputs(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.input)
    }

    /// The right results for one case.
    pub fn evaluate(&self, row: &Row, args: &[Value]) -> Vec<Expect> {
        let result = self.columns[0].ty;
        let limit = if self.correctly_rounded { 0.0 } else { row.limit(result.scalar) };
        (row.reference)(&Call { args, result, vector: self.vector, limit })
    }

    /// Whether flushing float subnormals accounts for a result: any argument may count
    /// as a zero of either sign, and a subnormal result may become one.
    pub fn allows_flushed(&self, row: &Row, args: &[Value], index: usize, got: Value) -> bool {
        let flushable = |arg: &Value| arg.scalar == Scalar::Float && arg.is_subnormal();
        let mut variants = vec![args.to_vec()];
        let mut start = 0;
        for column in self.inputs() {
            let lanes = start..start + column.ty.lanes;
            start = lanes.end;
            let unflushed =
                if args[lanes.clone()].iter().any(flushable) { variants.len() } else { 0 };
            for (earlier, flip) in (0..unflushed).flat_map(|i| [(i, false), (i, true)]) {
                let mut variant = variants[earlier].clone();
                for arg in variant[lanes.clone()].iter_mut().filter(|arg| flushable(arg)) {
                    *arg = arg.scalar.of_bits(0).with_sign(arg.top_bit() != flip);
                }
                variants.push(variant);
            }
        }
        // A function that picks one of its arguments need not flush what it took for a zero.
        let picked = flushable(&got) && args.contains(&got);
        let as_compared = if picked { got.scalar.of_bits(0).with_sign(got.top_bit()) } else { got };
        variants.iter().any(|variant| {
            let expect = self.evaluate(row, variant)[index];
            expect.allows_flushed(got)
                || variant != args && [got, as_compared].iter().any(|&got| expect.judge(got).1)
        })
    }

    /// A case's arguments, in hexadecimal.
    pub fn describe(&self, mut args: &[Value]) -> String {
        let column = |column: &Column| {
            let lanes = args.split_off(..column.ty.lanes).unwrap_or_default();
            let text = lanes.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
            if lanes.len() > 1 { format!("({text})") } else { text }
        };
        self.inputs().map(column).collect::<Vec<_>>().join(", ")
    }
}

/// How many random cases there are, and which.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    /// The random cases of a floating-point function that works lane by lane. Others get fewer.
    pub samples: usize,
    /// The generator's seed.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { samples: 2048, seed: 1 }
    }
}

/// Cases of one form.
pub struct Cases {
    /// Whether the expected results are estimates, to be confirmed by the table where it matters.
    pub estimated: bool,
    /// How many there are: a multiple of every vector width.
    pub count: usize,
    args: Vec<Value>,
    expected: Vec<Expect>,
}

impl Cases {
    /// Special values, the neighbourhoods of thresholds and of `points`, and random values.
    ///
    /// The first half is shuffled, so that one vector mixes tiny, huge and NaN lanes. The second
    /// is sorted by size, so that whole vectors take each path.
    pub fn generate(row: &Row, form: &Form, sampling: Sampling, points: &[f64]) -> Self {
        let types = form.argument_types();
        let mut rng = Rng::with_seed(sampling.seed);
        let mut listed = listed(row, &types, points, &mut rng);
        if form.correctly_rounded {
            listed.extend(midpoints::cases(row, &types, 1));
        }
        let samples = match row.shape {
            Shape::Lanes | Shape::Masks if types.iter().any(|ty| ty.is_float()) => sampling.samples,
            Shape::Lanes | Shape::Masks => sampling.samples / 2,
            _ => 2 * sampling.samples / types.len().max(4),
        };
        let half = |rng: &mut Rng| {
            let count = (listed.len() + samples / 2 + 1).next_multiple_of(GROUP) - listed.len();
            let random = (0..count).map(|_| random_case(row, &types, rng));
            random.chain(listed.iter().cloned()).collect::<Vec<_>>()
        };
        let (mut mixed, mut sorted) = (half(&mut rng), half(&mut rng));
        // More zeros, infinities and NaNs, for the other lanes to stand beside.
        for case in mixed[..samples / 2].iter_mut().step_by(8) {
            let index = rng.usize(..case.len());
            case[index] = inputs::special(types[index])[rng.usize(..8)];
        }
        rng.shuffle(&mut mixed);
        sorted.sort_by_key(|case| case[0].with_sign(false).bits);
        let mut args: Vec<Value> = mixed.into_iter().chain(sorted).flatten().collect();
        for (index, _) in form.inputs().enumerate().filter(|(_, column)| column.shared) {
            for group in args.chunks_mut(GROUP * types.len()) {
                let shared = group[index];
                group[index..].iter_mut().step_by(types.len()).for_each(|arg| *arg = shared);
            }
        }
        if let Shape::Memory { .. } = row.shape {
            // The last call reaches the end of its block, where the unmapped page begins.
            let last = args.len() - types.len();
            let offset = form.inputs().map(|column| column.ty.lanes).collect::<Vec<_>>();
            args[last + offset[..offset.len() - 2].iter().sum::<usize>()].bits = 1;
        }
        Self::of(row, form, args)
    }

    /// The cases with these arguments, once they are moved into the row's domain.
    pub fn of(row: &Row, form: &Form, args: Vec<Value>) -> Self {
        Self::expecting(row, form, args, |case, expected| expected.extend(form.evaluate(row, case)))
    }

    /// As [`Self::of`], with a faster reference that appends each case's results.
    pub fn estimated_by(
        row: &Row,
        form: &Form,
        args: Vec<Value>,
        estimate: impl Fn(&[Value], &mut Vec<Expect>),
    ) -> Self {
        Self { estimated: true, ..Self::expecting(row, form, args, estimate) }
    }

    /// As [`Self::of`], with another reference that appends each case's results.
    pub fn expecting(
        row: &Row,
        form: &Form,
        mut args: Vec<Value>,
        reference: impl Fn(&[Value], &mut Vec<Expect>),
    ) -> Self {
        let width = form.argument_types().len();
        while !args.len().is_multiple_of(GROUP * width) {
            args.extend_from_within(..width);
        }
        args.chunks_mut(width).for_each(row.restrict);
        let mut expected = Vec::new();
        args.chunks(width).for_each(|case| reference(case, &mut expected));
        Self { estimated: false, count: args.len() / width, args, expected }
    }

    /// The cases with just these arguments, and no expected results. They must fill vectors of every width.
    pub fn unjudged(form: &Form, args: Vec<Value>) -> Self {
        let count = args.len() / form.argument_types().len();
        assert!(count.is_multiple_of(GROUP));
        Self { estimated: false, count, args, expected: Vec::new() }
    }

    /// One case's arguments.
    pub fn args(&self, case: usize) -> &[Value] {
        let width = self.args.len() / self.count;
        &self.args[case * width..][..width]
    }

    /// One case's right results.
    pub fn expected(&self, case: usize) -> &[Expect] {
        let width = self.expected.len() / self.count;
        &self.expected[case * width..][..width]
    }
}

/// Random arguments for one case.
pub fn random_case(row: &Row, types: &[Scalar], rng: &mut Rng) -> Vec<Value> {
    let mut case: Vec<_> = types.iter().map(|&ty| inputs::random(rng, ty, row.interval)).collect();
    if let Some(relate) = row.relate.filter(|_| rng.bool()) {
        relate(rng, &mut case);
    }
    case
}

/// Special values against each other, each threshold as the first argument, and the known hard cases.
fn listed(row: &Row, types: &[Scalar], points: &[f64], rng: &mut Rng) -> Vec<Vec<Value>> {
    let special: Vec<_> = types.iter().map(|&ty| inputs::special(ty)).collect();
    let mut cases = vec![Vec::new()];
    let thresholds = || inputs::thresholds(types[0], &[row.points, points].concat());
    if !matches!(row.shape, Shape::Lanes | Shape::Masks) || types.len() > 3 {
        // Too many lanes to cross: special values take the place of some random ones.
        let sprinkled = |round: usize| {
            let mut case = random_case(row, types, rng);
            for (arg, special) in case.iter_mut().zip(&special) {
                if round.is_multiple_of(4) || rng.u8(..4) == 0 {
                    *arg = special
                        [rng.usize(..if round.is_multiple_of(8) { 2 } else { special.len() })];
                }
            }
            case
        };
        cases = (0..(512 / types.len()).max(16)).map(sprinkled).collect();
        let narrows = types[0].is_float() && types.last() == Some(&Scalar::Half) && types.len() < 6;
        if !narrows {
            return cases;
        }
    } else {
        for special in &special {
            let values = &special[..if types.len() == 3 { 10 } else { special.len() }];
            let extend = |case: &Vec<Value>| -> Vec<_> {
                values.iter().map(|&value| [case.as_slice(), &[value]].concat()).collect()
            };
            cases = cases.iter().flat_map(extend).collect();
        }
    }
    for first in thresholds() {
        let mut case = random_case(row, types, rng);
        case[0] = first;
        cases.push(case);
    }
    cases.extend(hard::cases(row, types));
    cases
}
