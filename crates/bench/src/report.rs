//! Writes a subject's page, docs/performance/SUBJECT.md.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use conformance::figures::{self, Figure};
pub use conformance::figures::{standing, ulp};
use serde::{Deserialize, Serialize};

use crate::{in_repository, summary};

/// A Markdown table, padded so that it also reads well in a terminal. All columns but the first are set right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with these column heads.
    pub fn new(heads: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut table = Self(Vec::new());
        table.row(heads);
        table
    }

    /// Adds a row. Missing cells are empty.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.0.push(cells.into_iter().map(|cell| cell.to_string().replace('|', "\\|")).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column| {
            let cells = self.0.iter().filter_map(|row| row.get(column));
            cells.map(|cell: &String| cell.chars().count()).fold(2, usize::max)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(width).collect();
        let rule = |(column, width): (usize, &usize)| {
            "-".repeat(width - 1) + if column == 0 { "-" } else { ":" }
        };
        let rule: Vec<String> = widths.iter().enumerate().map(rule).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            for (column, &width) in widths.iter().enumerate() {
                let cell = row.get(column).map_or("", String::as_str);
                match column {
                    0 => write!(f, "| {cell:<width$} ")?,
                    _ => write!(f, "| {cell:>width$} ")?,
                }
            }
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// A number to three significant digits, or a dash for NaN.
pub fn figure(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        _ if value.is_nan() => "-".into(),
        _ => format!("{value:.*}", (2.0 - value.abs().log10().floor()).max(0.0) as usize),
    }
}

/// A ratio such as `2.05x`, or a dash for NaN.
pub fn ratio(value: f64) -> String {
    match value {
        _ if value.is_nan() => "-".into(),
        ..10.0 => format!("{value:.2}x"),
        _ => figure(value) + "x",
    }
}

/// A row of the summary in docs/performance.md. Its ratios are the peer's cost over ours.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Headline {
    /// What was measured, against which peer.
    pub measure: String,
    /// The result.
    pub ratio: f64,
    /// For math, our worst error and the peer's on the measured inputs, in ulp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub errors: Option<[f64; 2]>,
}

/// What the summary keeps of each subject, by its name.
pub type Summaries = BTreeMap<String, Summary>;

/// What the summary keeps of a subject.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The title of its page.
    pub title: String,
    /// Its main results.
    pub headlines: Vec<Headline>,
}

/// A subject's page.
pub struct Report {
    subject: &'static str,
    summary: Summary,
    body: String,
    figures: Vec<Figure>,
}

impl Report {
    /// An empty page; `subject` is the subcommand.
    pub fn new(subject: &'static str, title: &str) -> Self {
        let summary = Summary { title: title.into(), headlines: Vec::new() };
        Self { subject, summary, body: String::new(), figures: Vec::new() }
    }

    /// Adds a paragraph or a [`Table`], and prints it.
    pub fn add(&mut self, block: impl fmt::Display) {
        let block = block.to_string();
        println!("{}\n", block.trim_end());
        let _ = write!(self.body, "\n{}\n", block.trim_end());
    }

    /// Starts a section.
    pub fn heading(&mut self, title: impl fmt::Display) {
        self.add(format_args!("## {title}"));
    }

    /// Adds a row to the summary, and prints it with our target and floor, which no page shows.
    pub fn headline(&mut self, measure: impl Into<String>, measured: f64, target: f64, floor: f64) {
        let headline = Headline { measure: measure.into(), ratio: measured, errors: None };
        self.add_headline(headline, (target, floor));
    }

    /// The same for math, with our worst error and the peer's. The goal is the target and the floor.
    pub fn math_headline(
        &mut self,
        measure: String,
        measured: f64,
        errors: [f64; 2],
        goal: (f64, f64),
    ) {
        let errors = errors.iter().all(|error| error.is_finite()).then_some(errors);
        self.add_headline(Headline { measure, ratio: measured, errors }, goal);
    }

    fn add_headline(&mut self, headline: Headline, (target, floor): (f64, f64)) {
        if headline.ratio.is_finite() {
            let (lead, standing) = (ratio(headline.ratio), standing(headline.ratio, target, floor));
            println!("{}: {lead}, {standing} (target {target}x, floor {floor}x)", headline.measure);
            self.summary.headlines.push(headline);
        }
    }

    /// Adds a ratio to the README; `measure` gives its condition. Float's and then double's share a row.
    pub fn front_page(
        &mut self,
        measure: String,
        peer: &str,
        ratio: f64,
        errors: Option<[f64; 2]>,
    ) {
        let same = |figure: &&mut Figure| figure.measure == measure && figure.peer == peer;
        match self.figures.iter_mut().find(same) {
            Some(figure) => {
                figure.ratios.push(ratio);
                figure.errors.extend(errors);
            }
            None => self.figures.push(Figure {
                measure,
                peer: peer.into(),
                ratios: vec![ratio],
                errors: Vec::from_iter(errors),
            }),
        }
    }

    /// Writes the page, the summary and the README's figures.
    pub fn write(self) -> Result<()> {
        self.write_in(&in_repository(""))
    }

    /// Writes them into another checkout.
    pub fn write_in(self, root: &Path) -> Result<()> {
        let Self { subject, summary, body, figures } = self;
        let docs = root.join("docs");
        let folder = docs.join("performance");
        fs::create_dir_all(&folder)?;
        let (processor, cores) = (processor()?, std::thread::available_parallelism()?);
        let page = format!(
            "# {}\n\nGenerated by `cargo xtask bench {subject}` on {processor} (cores available: {cores}).\n{body}",
            summary.title
        );
        if !figures.is_empty() {
            figures::publish(root, subject, &processor, figures)?;
        }
        fs::write(folder.join(format!("{subject}.md")), page)?;

        let store = folder.join("summary.json");
        let mut summaries = Summaries::new();
        if store.exists() {
            summaries = serde_json::from_slice(&fs::read(&store)?)
                .with_context(|| format!("cannot read {}", store.display()))?;
        }
        summaries.insert(subject.into(), summary);
        fs::write(store, serde_json::to_string_pretty(&summaries)? + "\n")?;
        fs::write(folder.join(summary::CHART), summary::chart(&summaries)?)?;
        fs::write(docs.join("performance.md"), summary::page(&summaries)?)?;
        Ok(())
    }
}

/// This machine's.
pub fn processor() -> Result<String> {
    let processors = fs::read_to_string("/proc/cpuinfo")?;
    let model =
        processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    Ok(model.map_or(std::env::consts::ARCH, |(_, model)| model.trim()).into())
}
