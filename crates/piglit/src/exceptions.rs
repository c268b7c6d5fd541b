//! The list of tests that are not expected to pass.

use anyhow::{Result, bail};

use crate::{Outcome, Verdict};

/// Skips and disputes, each with its reason.
pub struct Exceptions<'a>(Vec<Exception<'a>>);

struct Exception<'a> {
    file: &'a str,
    subtest: &'a str,
    /// The runner's message, so that an entry excuses one skip or one wrong value and nothing else.
    message: &'a str,
    is_skip: bool,
}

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
                    entries.push(Exception { file, subtest, message, is_skip: kind == "skip" });
                }
                _ => bail!(
                    "expected a reason, then skip or dispute, a file, a subtest and a message: {line:?}"
                ),
            }
        }
        Ok(Self(entries))
    }

    /// The differences between a file's outcomes and the list: each is a line to add, or one that no longer holds.
    pub fn surprises(&self, file: &str, outcomes: &[Outcome]) -> Vec<String> {
        let line = |is_skip: bool, subtest: &str, message: &str| {
            format!("{}\t{file}\t{subtest}\t{message}", if is_skip { "skip" } else { "dispute" })
        };
        let own = self.0.iter().filter(|entry| entry.file == file);
        let listed: Vec<String> =
            own.map(|entry| line(entry.is_skip, entry.subtest, entry.message)).collect();
        let describe = |outcome: &Outcome| match &outcome.verdict {
            Verdict::Pass => None,
            Verdict::Skip(message) => Some(line(true, &outcome.subtest, message)),
            Verdict::Fail(message) => Some(line(false, &outcome.subtest, message)),
        };
        let found: Vec<String> = outcomes.iter().filter_map(describe).collect();
        let new = found
            .iter()
            .filter(|line| !listed.contains(line))
            .map(|line| format!("not listed: {line}"));
        new.chain(
            listed
                .iter()
                .filter(|line| !found.contains(line))
                .map(|line| format!("no longer so: {line}")),
        )
        .collect()
    }
}
