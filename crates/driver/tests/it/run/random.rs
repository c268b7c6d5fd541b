//! Random kernels, one work-item at a time and in lanes, against the model.

use clbc::run::{Arg, Buffer, NdRange, Vectorize};

use super::model::{Group, INPUTS, Item, Scope, VARIABLES, block, source};
use super::{BOTH, launch, program};

fn check(seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let barriers = seed.is_multiple_of(3);
    let scope = Scope { together: barriers, may_return: !barriers, ..Scope::default() };
    let statements: Vec<_> = (0..2).flat_map(|_| block(&mut random, scope)).collect();
    let text = source(&statements);
    let input: Vec<u32> = (0..INPUTS).map(|_| random.u32(..) >> random.u32(..32)).collect();
    let ([width, height], argument) =
        (*random.choice(&[[16, 2], [32, 1], [13, 3], [5, 1]]).unwrap(), random.u32(..9));

    let (columns, mut total) = (2 * width, 0_u32);
    let mut expected = vec![0; VARIABLES * columns * height];
    for id in 0..2 {
        let places: Vec<usize> = (0..width * height).collect();
        let index = |place: usize| place / width * columns + id * width + place % width;
        let item = |&place: &usize| {
            let variables = [1, index(place) as u32, input[index(place)], argument];
            Item::new(
                [(place % width) as u32, (place / width) as u32],
                (index(place) % columns) as u32,
                variables,
            )
        };
        let items = places.iter().map(item).collect();
        let mut group =
            Group { items, id: id as u32, input: &input, argument, total, counters: Vec::new() };
        group.run(&statements, &places);
        total = group.total;
        for (place, item) in group.items.iter().enumerate() {
            (0..VARIABLES)
                .for_each(|row| expected[row * columns * height + index(place)] = item.result(row));
        }
    }

    let options = if seed % 4 == 1 && cfg!(target_arch = "x86_64") {
        "-w --selector=CPU64_Library_Generic"
    } else {
        "-w"
    };
    for vectorize in BOTH {
        let kernel = program(&text, options, vectorize).kernel("random").unwrap();
        let (mut out, mut sum) =
            (Buffer::zeroed(4 * expected.len()).unwrap(), Buffer::zeroed(4).unwrap());
        let mut input = Buffer::from_slice(&input);
        let arguments = &mut [
            Arg::Buffer(&mut out),
            Arg::Buffer(&mut sum),
            Arg::Buffer(&mut input),
            Arg::value(&argument),
        ];
        let report =
            launch(&kernel, &NdRange::new(&[columns, height]).local(&[width, height]), arguments);
        let report =
            report.unwrap_or_else(|error| panic!("seed {seed}, {vectorize}: {error}\n{text}"));
        assert_eq!(report.lanes > 1, vectorize == Vectorize::Always, "seed {seed}\n{text}");
        assert!(
            out.as_slice::<u32>() == expected && sum.as_slice::<u32>() == [total],
            "seed {seed}, {vectorize}\n{text}"
        );
    }
}

#[test]
fn random_kernels_agree_with_the_model() {
    (0..120).for_each(check);
}

#[test]
#[ignore = "slow: 3,000 kernels take some ten minutes of processor time"]
fn many_random_kernels_agree_with_the_model() {
    let threads = std::thread::available_parallelism().unwrap().get();
    std::thread::scope(|scope| {
        for first in (120..).take(threads) {
            scope.spawn(move || (first..3120).step_by(threads).for_each(check));
        }
    });
}
