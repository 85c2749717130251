//! A curve whose points are dragged.

use bevy_egui::egui::{self, Pos2, Rect, Sense, Ui, Vec2, emath::smart_aim::best_in_range_f64};
use egui_plot::{Line, LineStyle, PlotBounds, PlotPoint, PlotTransform};
use hitroll::Curve;

use super::{
    super::{plot::still_plot, theme},
    number_box, row,
};

type Point = (f64, f64);

#[derive(Clone, Copy, Default)]
struct State {
    selected: usize,
    /// The axes when a drag began, which must hold still under the pointer, and where the point was.
    drag: Option<(PlotBounds, Point)>,
}

/// No point can go below `least` in either direction.
pub(super) fn edit(ui: &mut Ui, curve: &Curve, saved: &Curve, least: f64) -> Option<Curve> {
    let mut state: State = ui.data(|data| data.get_temp(row(ui))).unwrap_or_default();
    let bounds = state.drag.map_or_else(|| bounds(curve, saved), |(bounds, _)| bounds);
    let color = if curve == saved { theme::SAVED } else { theme::EDITED };
    let plot = still_plot("curve").height(140.0).show_x(false).show_y(false).show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        if curve != saved {
            plot.line(line(saved, bounds).color(theme::SAVED).style(LineStyle::dashed_dense()));
        }
        plot.line(line(curve, bounds).color(color).width(2.0).fill(0.0).fill_alpha(0.06));
    });

    let (mut points, transform) = (curve.points.clone(), plot.transform);
    let (mut removed, mut dragged) = (None, None);
    for (index, &point) in curve.points.iter().enumerate() {
        let centre = transform.position_from_point(&PlotPoint::new(point.0, point.1));
        let handle = ui.interact(
            Rect::from_center_size(centre, Vec2::splat(14.0)),
            row(ui).with(index),
            Sense::click_and_drag(),
        );
        handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, format!("Point {}", index + 1)));
        if handle.is_pointer_button_down_on() {
            state.selected = index;
        }
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged_by(egui::PointerButton::Primary))
        {
            let (_, start) = *dragged.insert(state.drag.unwrap_or((bounds, point)));
            place(&mut points, index, dragged_to(pointer, start, &transform), least);
        }
        removed = removed.or(handle.secondary_clicked().then_some(index));
        let fill = if index == state.selected { egui::Color32::WHITE } else { theme::WELL };
        ui.painter().circle(centre, if handle.hovered() { 5.5 } else { 4.0 }, fill, (1.5, color));
        handle.on_hover_cursor(egui::CursorIcon::Grab);
    }
    state.drag = dragged;

    let added = plot.response.interact_pointer_pos().filter(|_| plot.response.double_clicked());
    let mut added = added.map(|pointer| aimed_at(pointer, &transform));
    state.selected = state.selected.min(points.len() - 1);
    ui.horizontal(|ui| {
        let (index, (mut x, mut y)) = (state.selected, points[state.selected]);
        ui.add_space(6.0);
        ui.label(theme::note(format!("Point {} of {}", index + 1, points.len())));
        for (name, number, span) in [("x", &mut x, bounds.width()), ("y", &mut y, bounds.height())] {
            let label = ui.label(theme::note(name));
            number_box(ui, number, 56.0, |drag| drag.speed(span / 300.0)).labelled_by(label.id);
        }
        if (x, y) != points[index] {
            place(&mut points, index, (x, y), least);
        }
        if ui.button("Add").on_hover_text("Add a point after this one").clicked() {
            let next = points.get(index + 1).map_or(x + bounds.width() / 2.0, |next| next.0);
            let x = best_in_range_f64(x + (next - x) * 0.4, x + (next - x) * 0.6);
            added =
                Some((x, best_in_range_f64(curve.at(x) - bounds.height() / 1e3, curve.at(x) + bounds.height() / 1e3)));
        }
        let remove = ui.add_enabled(points.len() > 1, egui::Button::new("Remove"));
        removed = removed.or(remove.on_hover_text("Or right-click a point").clicked().then_some(index));
    });

    let added = added.map(|(x, y)| (x.max(least), y.max(least)));
    if let Some(point) = added.filter(|added| points.iter().all(|point| point.0 != added.0)) {
        state.selected = points.partition_point(|before| before.0 < point.0);
        points.insert(state.selected, point);
    } else if let Some(index) = removed.filter(|_| points.len() > 1) {
        points.remove(index);
    }
    ui.data_mut(|data| data.insert_temp(row(ui), state));
    (points != curve.points).then_some(Curve { points })
}

/// Moves a point, but never to or past its neighbours.
fn place(points: &mut [Point], index: usize, (x, y): Point, least: f64) {
    let x = x.max(least);
    let is_in_order = points[..index].last().is_none_or(|before| before.0 < x)
        && points.get(index + 1).is_none_or(|after| x < after.0);
    points[index] = (if is_in_order { x } else { points[index].0 }, y.max(least));
}

/// A drag along one axis leaves the other figure exactly as it was.
fn dragged_to(pointer: Pos2, start: Point, transform: &PlotTransform) -> Point {
    const STEADY: f32 = 6.0;
    let moved = pointer - transform.position_from_point(&PlotPoint::new(start.0, start.1));
    let (x, y) = aimed_at(transform.frame().clamp(pointer), transform);
    (if moved.x.abs() < STEADY { start.0 } else { x }, if moved.y.abs() < STEADY { start.1 } else { y })
}

/// The roundest figures within a pixel of the pointer.
fn aimed_at(pointer: Pos2, transform: &PlotTransform) -> Point {
    let [a, b] = [-1.0, 1.0].map(|pixels| transform.value_from_position(pointer + Vec2::splat(pixels)));
    (best_in_range_f64(a.x, b.x), best_in_range_f64(a.y, b.y))
}

/// Takes in both curves and the origin, with room to drag beyond them.
fn bounds(curve: &Curve, saved: &Curve) -> PlotBounds {
    let span = |of: fn(&Point) -> f64, room: f64| {
        let all = curve.points.iter().chain(&saved.points).map(of);
        let (least, most) = all.fold((0f64, 0f64), |(least, most), number| (least.min(number), most.max(number)));
        let size = if most > least { most - least } else { 100.0 };
        (least - size * room / 3.0, least + size * (1.0 + room))
    };
    let (x, y) = (span(|point| point.0, 0.08), span(|point| point.1, 0.2));
    PlotBounds::from_min_max([x.0, y.0], [x.1, y.1])
}

/// The curve is flat beyond its ends.
fn line(curve: &Curve, bounds: PlotBounds) -> Line<'static> {
    let [first, last] = [bounds.min()[0], bounds.max()[0]].map(|x| [x, curve.at(x)]);
    let points: Vec<_> = [first].into_iter().chain(curve.points.iter().map(|&(x, y)| [x, y])).chain([last]).collect();
    Line::new("", points).allow_hover(false)
}
