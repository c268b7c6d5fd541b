//! hashcat tests each mode's kernels on a known hash before it starts. Here it then cracks its own example.

use std::fs;

use crate::{Home, output};

fn check(modes: &[&str]) {
    let home = Home::new();
    fs::write(home.path("words"), "wrong\nhashcat\n").unwrap();
    for mode in modes {
        let info = output(home.command("hashcat").args(["--hash-info", "--quiet", "-m", mode]));
        let field = |name| {
            info.lines()
                .find_map(|line| line.trim().strip_prefix(name))
                .unwrap()
                .trim_start_matches(['.', ':', ' '])
        };
        // The first kernels hash a word list, and the second, which are vectorized by hand, a mask.
        for attack in [&["-a0", "words"][..], &["-Oa3", "hashc?l?l"]] {
            let mut hashcat = home.command("hashcat");
            hashcat.args([
                "-D1",
                "--potfile-disable",
                "-m",
                mode,
                attack[0],
                field("Example.Hash.."),
                attack[1],
            ]);
            let text = output(&mut hashcat);
            assert!(text.contains(":hashcat\n") && !text.contains("self-test failed"), "{text}");
        }
        println!("hashcat: {} passed", field("Name"));
    }
}

#[test]
#[ignore = "needs hashcat"]
fn ci_sample() {
    check(&["0"]);
}

#[test]
#[ignore = "slow: needs hashcat"]
fn whole() {
    check(&["0", "100", "500", "600", "1000", "1400", "1500", "1700", "3200", "17400"]);
}
