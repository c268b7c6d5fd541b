//! The list of tests that are not expected to pass.

use anyhow::{Result, bail};

use crate::{Outcome, Verdict};

/// Skips and disputes. Each holds the runner's message, so that it excuses those wrong values and no others.
pub struct Exceptions<'a>(Vec<[&'a str; 4]>);

impl<'a> Exceptions<'a> {
    /// The project's list.
    pub fn checked_in() -> Result<Self> {
        Self::parse(include_str!("../exceptions.tsv"))
    }

    /// Parses lines of `skip` or `dispute`, file, subtest and message, between tabs. The comment above gives the reason.
    pub fn parse(text: &'a str) -> Result<Self> {
        let (mut entries, mut has_reason) = (Vec::new(), false);
        for line in text.lines() {
            match line.split('\t').collect::<Vec<_>>()[..] {
                _ if line.trim().is_empty() || line.starts_with('#') => {
                    has_reason = line.starts_with('#')
                }
                [kind @ ("skip" | "dispute"), file, subtest, message] if has_reason => {
                    entries.push([kind, file, subtest, message]);
                }
                _ => bail!(
                    "expected a reason, then skip or dispute, a file, a subtest and a message: {line:?}"
                ),
            }
        }
        Ok(Self(entries))
    }

    /// The differences between a file's outcomes and the list: each is a line to add, or one that no longer holds.
    pub fn surprises<'o>(&self, file: &'o str, outcomes: &'o [Outcome]) -> Vec<String> {
        let describe = |outcome: &'o Outcome| match &outcome.verdict {
            Verdict::Pass => None,
            Verdict::Skip(message) => Some(["skip", file, &outcome.subtest, message]),
            Verdict::Fail(message) => Some(["dispute", file, &outcome.subtest, message]),
        };
        let found: Vec<[&str; 4]> = outcomes.iter().filter_map(describe).collect();
        let listed = self.0.iter().filter(|entry| entry[1] == file);
        let new = found.iter().filter(|line| !listed.clone().any(|entry| covers(entry, line)));
        let stale = listed.clone().filter(|entry| !found.iter().any(|line| covers(entry, line)));
        let new = new.map(|line| format!("not listed: {}", line.join("\t")));
        new.chain(stale.map(|entry| format!("no longer so: {}", entry.join("\t")))).collect()
    }
}

/// A `*` in an entry's field stands for any text.
fn covers(entry: &[&str; 4], line: &[&str; 4]) -> bool {
    entry.iter().zip(line).all(|(pattern, text)| match pattern.split_once('*') {
        Some((start, end)) => text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == text,
    })
}
