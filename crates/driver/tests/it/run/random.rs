//! Random kernels, one work-item at a time and in tiles, against the model.

use clbc::run::{Arg, Buffer, NdRange, Settings, Vectorize};

use super::model::{Group, INPUTS, Item, RECORD, Scope, VARIABLES, block, read_locals, source};
use super::{launch, program_with};

const GROUPS: [[usize; 2]; 9] =
    [[16, 2], [32, 1], [13, 3], [5, 1], [8, 8], [4, 4], [2, 12], [1, 16], [32, 2]];
const TILES: [&str; 16] = [
    "16x", "16x,2x", "16x,2y", "16x,4y", "8x,2x", "8x,2y", "8x,4y", "4x,4x", "4x,4y", "2x,8y",
    "8y,2x", "4y,2y", "16y", "1x,2x", "1x,4x", "1y,2y",
];

/// Returns how many of its three launches had lanes.
fn check(seed: u64) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let barriers = seed.is_multiple_of(3);
    let scope = Scope { together: barriers, may_return: !barriers, ..Scope::default() };
    let mut statements: Vec<_> = (0..2).flat_map(|_| block(&mut random, scope)).collect();
    if source(&statements).contains("slot") {
        statements.extend(read_locals());
    }
    let text = source(&statements);
    let input: Vec<u32> = (0..INPUTS).map(|_| random.u32(..) >> random.u32(..32)).collect();
    let ([width, height], argument) = (*random.choice(&GROUPS).unwrap(), random.u32(..9));

    let (columns, mut total) = (2 * width, 0_u32);
    let mut expected = vec![0; (VARIABLES + RECORD) * columns * height];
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
            let records = &mut expected[VARIABLES * columns * height..];
            records[RECORD * index(place)..][..RECORD].copy_from_slice(&item.record);
        }
    }

    let options = if seed % 4 == 1 && cfg!(target_arch = "x86_64") {
        "-w --selector=CPU64_Library_Generic"
    } else {
        "-w"
    };
    let mut in_lanes = 0;
    let chosen =
        [Vectorize::Never, if seed % 2 == 1 { Vectorize::Auto } else { Vectorize::Always }];
    let forced = (Vectorize::Auto, random.choice(TILES).unwrap().parse().ok());
    for (vectorize, tile) in chosen.map(|way| (way, None)).into_iter().chain([forced]) {
        let settings = Settings { vectorize, tile, ..Settings::default() };
        let kernel = program_with(&text, options, settings).kernel("random").unwrap();
        let way = tile.map_or(vectorize.to_string(), |tile| tile.to_string());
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
        let report = report.unwrap_or_else(|error| panic!("seed {seed}, {way}: {error}\n{text}"));
        in_lanes += usize::from(report.lanes > 1);
        assert!(report.lanes == 1 || vectorize != Vectorize::Never, "seed {seed}");
        assert!(
            out.as_slice::<u32>() == expected && sum.as_slice::<u32>() == [total],
            "seed {seed}, {way}, {width}x{height}\n{text}"
        );
    }
    in_lanes
}

#[test]
fn random_kernels_agree_with_the_model() {
    let in_lanes: usize = (0..120).map(check).sum();
    assert!(in_lanes > 130, "{in_lanes}");
}

#[test]
#[ignore = "slow: 3,000 kernels take some twenty minutes of processor time"]
fn many_random_kernels_agree_with_the_model() {
    let threads = std::thread::available_parallelism().unwrap().get();
    std::thread::scope(|scope| {
        for first in (120..).take(threads) {
            scope.spawn(move || (first..3120).step_by(threads).map(check).sum::<usize>());
        }
    });
}
