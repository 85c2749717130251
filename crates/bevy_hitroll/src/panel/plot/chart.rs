//! Draws the saved and the edited answers: lines over a number, and bars over a choice.

use bevy_egui::egui::{self, Align2, Color32, Ui};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, Line, LineStyle, Plot, PlotUi};
use hitroll::Setting;

use super::{super::theme, question::Answer};

/// A plot that leaves the wheel and drags to the list and the points around it.
pub(crate) fn still_plot(name: &str) -> Plot<'static> {
    Plot::new(name)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .grid_color(theme::EDGE)
        .grid_spacing(GRID..=4.0 * GRID)
        .x_grid_spacer(|axis| marks(&axis, 3.5))
        .y_grid_spacer(|axis| marks(&axis, 2.0))
        .custom_x_axes(vec![axis(AxisHints::new_x())])
        .custom_y_axes(vec![axis(AxisHints::new_y()).min_thickness(28.0)])
}

/// Points of screen that egui_plot's `base_step_size` stands for.
const GRID: f32 = 10.0;

/// Round figures at least `apart` times [`GRID`] apart. The stock ones go by tens, and leave a small plot with two.
fn marks(axis: &GridInput, apart: f64) -> Vec<GridMark> {
    let step_size = theme::round_up(axis.base_step_size * apart);
    let first = (axis.bounds.0 / step_size).ceil();
    let values = (0..200).map(|index| (first + f64::from(index)) * step_size);
    values.take_while(|&value| value <= axis.bounds.1).map(|value| GridMark { value, step_size }).collect()
}

fn axis(hints: AxisHints<'static>) -> AxisHints<'static> {
    hints.label_spacing(GRID..=GRID + 1.0).formatter(|mark, _| theme::figure(mark.value))
}

pub(super) fn show(ui: &mut Ui, [saved, edited]: &[Answer; 2]) {
    if let Some(error) = &edited.error {
        ui.add(egui::Label::new(theme::note(error).color(theme::BAD)).truncate());
    }
    let both = [("saved", saved, theme::SAVED), ("edited", edited, theme::EDITED)];
    let series = &both[..if saved.rules.is(&edited.rules) { 1 } else { 2 }];
    let has_bars = edited.question.range.is_none();
    let mut plot = still_plot("values").include_y(0.0).show_x(false).show_y(false).min_size(egui::vec2(64.0, 40.0));
    if has_bars {
        let name = |mark: GridMark, _: &_| edited.points.get(mark.value as usize).map(|(option, _)| option.to_string());
        plot = plot
            .x_grid_spacer(|_| {
                (0..edited.points.len()).map(|index| GridMark { value: index as f64, step_size: 1.0 }).collect()
            })
            .custom_x_axes(vec![
                AxisHints::new_x()
                    .label_spacing(24.0..=25.0)
                    .formatter(move |mark, range| name(mark, range).unwrap_or_default()),
            ])
            .show_grid([false, true]);
    }
    let plot = plot.set_margin_fraction(egui::vec2(0.01, 0.08)).show(ui, |plot| {
        for (index, &(_, answer, color)) in series.iter().enumerate() {
            let width = 0.7 / series.len() as f64;
            match has_bars {
                true => bars(plot, answer, color, width * (index as f64 + 0.5) - 0.35, width),
                false if index + 1 < series.len() => {
                    lines(plot, answer, |line| line.color(color).style(LineStyle::dashed_dense()))
                }
                false => lines(plot, answer, |line| line.color(color).width(2.0)),
            }
        }
        plot.pointer_coordinate().filter(|_| plot.response().hovered())
    });

    // The legend, which under the pointer also reads out each series.
    let frame = *plot.transform.frame();
    let hovered = plot
        .inner
        .and_then(|pointer| placed(edited).min_by(|a, b| (a.0 - pointer.x).abs().total_cmp(&(b.0 - pointer.x).abs())));
    let mut legend: Vec<_> = series.iter().map(|&(name, _, color)| (name.to_owned(), color)).collect();
    if let Some((x, setting, _)) = hovered {
        ui.painter().vline(plot.transform.position_from_point_x(x), frame.y_range(), (1.0, theme::MUTED));
        for ((text, _), (_, answer, _)) in legend.iter_mut().zip(series) {
            let figure = answer.points.iter().find(|(point, _)| point == setting).and_then(|&(_, figure)| figure);
            *text += &format!(" {}", figure.map_or("none".into(), theme::figure));
        }
        let at = if has_bars { setting.to_string() } else { theme::figure(x) };
        legend.insert(0, (format!("at {at}"), theme::TEXT));
    }
    if hovered.is_none() && series.len() == 2 && saved.points == edited.points {
        legend = vec![("Your edits make no difference in this scenario".into(), theme::MUTED)];
    }
    let mut corner = frame.right_top() + egui::vec2(-8.0, 5.0);
    for (text, color) in legend.into_iter().rev() {
        let galley = ui.painter().layout_no_wrap(text, egui::TextStyle::Small.resolve(ui.style()), color);
        let rect = Align2::RIGHT_TOP.anchor_size(corner, galley.size());
        ui.painter().rect_filled(rect.expand2(egui::vec2(4.0, 1.0)), 3, theme::RAISED);
        ui.painter().galley(rect.min, galley.clone(), color);
        let label = ui.interact(rect, ui.id().with(color), egui::Sense::hover());
        label.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, galley.text()));
        corner.x = rect.left() - 11.0;
    }
}

/// Each point with its place along the axis.
fn placed(answer: &Answer) -> impl Iterator<Item = (f64, &Setting, Option<f64>)> {
    answer.points.iter().enumerate().map(|(index, (setting, figure))| match setting {
        Setting::Number(x) => (*x, setting, *figure),
        _ => (index as f64, setting, *figure),
    })
}

fn lines(plot: &mut PlotUi, answer: &Answer, style: impl Fn(Line<'static>) -> Line<'static>) {
    let points: Vec<_> = placed(answer).map(|(x, _, y)| y.map(|y| [x, y])).collect();
    for run in points.split(Option::is_none) {
        plot.line(style(Line::new("", run.iter().flatten().copied().collect::<Vec<_>>()).allow_hover(false)));
    }
}

fn bars(plot: &mut PlotUi, answer: &Answer, color: Color32, offset: f64, width: f64) {
    let bars = placed(answer)
        .filter_map(|(x, _, y)| Some(Bar::new(x + offset, y?).width(width * 0.9).fill(color.gamma_multiply(0.7))));
    plot.bar_chart(BarChart::new("", bars.collect()).color(color).allow_hover(false));
}
