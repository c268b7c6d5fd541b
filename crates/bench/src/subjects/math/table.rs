//! The table and the headlines of one level, accuracy and type.

use clbuiltins::Accuracy;
use conformance::figures::FUNCTION_FLOOR;
use conformance::types::Scalar;

use super::arena::{Arena, Rival, Row};
use crate::geometric_mean;
use crate::math::{COPY, Level, counts_in_means};
use crate::report::{Report, Table, figure, ratio, ulp};

/// Our speed-up over the fastest peer that has our accuracy and keeps OpenCL's limit.
fn lead_over_best(arena: &Arena, row: &Row) -> f64 {
    let duels = arena.rivals.iter().zip(&row.duels);
    let alike = duels.filter(|(rival, duel)| rival.is_alike() && duel.score.conforms);
    alike.map(|(_, duel)| duel.lead).fold(f64::NAN, f64::min)
}

/// The mean speed-up over the peer in that column, and our and its worst errors on the same functions.
fn summarize(rows: &[Row], column: usize) -> (f64, [f64; 2]) {
    let counts = |row: &&Row| counts_in_means(row.name) && !row.duels[column].lead.is_nan();
    let rows = || rows.iter().filter(counts);
    let ours = rows().map(|row| row.ours.verdict.error).fold(f64::NAN, f64::max);
    let peer = rows().map(|row| row.duels[column].score.verdict.error).fold(f64::NAN, f64::max);
    (geometric_mean(rows().map(|row| row.duels[column].lead)), [ours, peer])
}

fn cells(arena: &Arena, row: &Row) -> Vec<String> {
    let mut cells = vec![row.name.to_owned(), figure(row.ours.nanoseconds)];
    if row.name == COPY.name {
        return cells;
    }
    cells.push(ulp(row.ours.verdict.error));
    for duel in &row.duels {
        cells.push(ratio(duel.lead));
        cells.push(if duel.lead.is_nan() { String::new() } else { duel.score.error_cell() });
    }
    cells.push(ratio(lead_over_best(arena, row)));
    cells
}

/// Adds them to the report.
pub fn tabulate(report: &mut Report, arena: &Arena, scalar: Scalar, title: &str, rows: &[Row]) {
    let accuracy = arena.ours.accuracy();
    let name = |rival: Rival| rival.name(arena.level, accuracy, scalar);
    let heads = arena.rivals.iter().flat_map(|&rival| [name(rival), "ulp"]);
    let mut table =
        Table::new(["Function", "Our ns", "ulp"].into_iter().chain(heads).chain(["Best peer"]));
    rows.iter().for_each(|row| table.row(cells(arena, row)));
    let means: Vec<_> = (0..arena.rivals.len()).map(|column| summarize(rows, column)).collect();
    let our_worst = means.iter().map(|(_, [ours, _])| *ours).fold(f64::NAN, f64::max);
    let mean_cells = means.iter().flat_map(|&(lead, [_, peer])| [ratio(lead), ulp(peer)]);
    table.row(["Mean; worst".into(), String::new(), ulp(our_worst)].into_iter().chain(mean_cells));
    report.heading(title);
    report.add(table);

    for (&rival, (lead, errors)) in arena.rivals.iter().zip(means) {
        let goal = rival.goal(arena.level, accuracy, scalar);
        report.math_headline(format!("{title}: {}", name(rival)), lead, errors, goal);
        let is_on_front_page = match accuracy {
            Accuracy::Fast => matches!(rival, Rival::Svml | Rival::Libmvec),
            Accuracy::Reproducible => rival == Rival::Svml,
            _ => matches!(rival, Rival::Svml | Rival::Sleef | Rival::Intel),
        };
        if is_on_front_page && Level::available().first() == Some(&arena.level) {
            let measure = format!("Math, {accuracy}, {} vectors on one core", arena.level.name());
            let peer = match accuracy {
                Accuracy::Reproducible => "SVML `_cr` / `_br`",
                _ => name(rival),
            };
            report.front_page(measure, peer, lead, Some(errors));
        }
    }
    let timed = rows.iter().filter(|row| row.name != COPY.name);
    let mut leads: Vec<_> = timed.map(|row| (lead_over_best(arena, row), row)).collect();
    leads.retain(|(lead, _)| !lead.is_nan());
    if let Some(&(lead, row)) = leads.iter().min_by(|x, y| x.0.total_cmp(&y.0)) {
        let best = row.duels.iter().find(|duel| duel.lead == lead).expect("the lead is a duel's");
        let errors = [row.ours.verdict.error, best.score.verdict.error];
        let measure = format!("{title}: best peer on our worst function, {}", row.name);
        report.math_headline(measure, lead, errors, (FUNCTION_FLOOR, FUNCTION_FLOOR));
    }
}
