//! The chart of the best choice over both sides' health.

use crate::engine::{ChoiceMap, Side};
use crate::report::chart::color::{self, BLUE, GRAY, GREEN, INK, MUTED, ORANGE, PAPER, VERMILION};
use crate::report::chart::{Axis, Chart, Color, Font, Rect, Width};
use crate::scenario::Encounter;

const COLORS: [Color; 5] = [BLUE, ORANGE, GREEN, VERMILION, INK];

pub(super) fn chart(map: &ChoiceMap, encounter: &Encounter, width: Width) -> Chart {
    let members = &encounter.matchup.layout().members;
    let is_party = members.iter().filter(|member| member.side == Side::Hero).count() > 1;
    let chooser = map.chooser.and_then(|chooser| members.get(chooser)).filter(|_| is_party);
    let title = chooser.map_or_else(|| map.question.clone(), |chooser| format!("{}: {}", chooser.name, map.question));
    let mut chart = Chart::new(width, &title, &format!("{} · the best choice, going by health alone", encounter.name));

    let as_usual = color::blend(GRAY, PAPER, 0.45);
    // Past the first five, the colors come round again as tints.
    let color_of = |option: usize| {
        color::blend(COLORS[option % COLORS.len()], PAPER, (0.4 * (option / COLORS.len()) as f64).min(0.8))
    };
    let usual = map.usual.as_ref().map_or_else(|| "As usual".to_owned(), |usual| format!("{usual}, as usual"));
    let options = map.options.iter().enumerate().map(|(option, words)| (color_of(option), words.clone()));
    chart.legend(options.chain([(as_usual, usual)]));

    let [up, across] = Side::BOTH.map(|side| {
        let axis = &map.axes[side as usize];
        let label = match (&axis.members[..], side) {
            (&[member], _) if member < members.len() => format!("{}'s {}", members[member].name, axis.name),
            (_, Side::Hero) => format!("The heroes' {}", axis.name),
            (_, Side::Enemy) => format!("The enemies' {}", axis.name),
        };
        let healths = || map.cells.keys().map(|at| at[side as usize]);
        let (least, most) = (healths().min().unwrap_or(0).min(1), healths().max().unwrap_or(0) + axis.step);
        Axis::wholes(&label, least as f64 - 0.5, most as f64 - 0.5).without_grid()
    });
    let frame = chart.take(if width == Width::Wide { 420.0 } else { 340.0 });
    let plot = chart.plot(frame, &across, &up);
    let [height, breadth] = [0, 1].map(|side| map.axes[side].step as f64);
    for (&[hero, enemy], option) in &map.cells {
        let (x, y) = (enemy as f64 - 0.5, hero as f64 - 0.5);
        let cell = plot.rect((x, y), (x + breadth, y + height));
        chart
            .fill(Rect { left: cell.left + 1.0, bottom: cell.bottom - 1.0, ..cell }, option.map_or(as_usual, color_of));
    }
    let note = "Blank cells seldom or never come up under best play. The map may differ from the rules of thumb where \
                the choices are nearly equal, or where more than health matters.";
    chart.paragraph(note, Font::SMALL, MUTED);
    chart
}
