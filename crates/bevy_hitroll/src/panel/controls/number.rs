//! Sliders and number boxes.

use std::cell::Cell;

use bevy_egui::egui::{self, DragValue, Id, Response, Slider, SliderClamping, Ui};
use hitroll::Setting;

use super::{
    super::{fields::Number, theme},
    row,
};

/// What was last entered in a row's number box, where that was not a number.
#[derive(Clone)]
pub(super) struct Unreadable(pub String);

/// The ends of a row's slider. They are kept, since ends that followed the figure would run from the pointer.
#[derive(Clone, Copy)]
struct Ends(f64, f64);

pub(super) fn slider(ui: &mut Ui, number: &Number, label: Id) -> Option<f64> {
    const BOX_WIDTH: f32 = 68.0;
    let Number { mut value, allowed, .. } = *number;
    let kept = ui.data(|data| data.get_temp::<Ends>(row(ui))).filter(|ends| (ends.0..=ends.1).contains(&value));
    let ends = kept.unwrap_or_else(|| ends(number));
    ui.data_mut(|data| data.insert_temp(row(ui), ends));

    ui.spacing_mut().slider_width = ui.available_width() - BOX_WIDTH - ui.spacing().item_spacing.x;
    let slider = Slider::new(&mut value, ends.0..=ends.1).show_value(false).clamping(SliderClamping::Never);
    // A fill from the left would make a figure below 0 look like an amount.
    let slider = slider.trailing_fill(ends.0 >= 0.0);
    ui.add(if allowed.whole { slider.max_decimals(0) } else { slider }).labelled_by(label);
    let speed = (ends.1 - ends.0) / 400.0;
    let response = number_box(ui, &mut value, BOX_WIDTH, |drag| {
        let drag = drag.speed(speed).suffix(number.unit);
        if allowed.whole { drag.max_decimals(0) } else { drag }
    });
    // A drag stops at the limit. A typed figure goes to the rules, which say why they refuse it.
    if response.labelled_by(label).dragged() {
        value = value.max(allowed.min).min(allowed.max);
    }
    (value != number.value).then_some(value)
}

/// Round ends that leave room to raise the figure by half.
fn ends(Number { value, allowed, usual, .. }: &Number) -> Ends {
    let reach = |usual: f64, value: f64| {
        if value <= usual { theme::round_up(usual) } else { theme::round_up(1.5 * value.min(1e300)) }
    };
    let below = reach(-usual.start().min(0.0), -value);
    let above = reach(usual.end().max(0.0), *value).max(below);
    Ends((-below).max(allowed.min) + 0.0, (if above == 0.0 { 10.0 } else { above }).min(allowed.max))
}

/// A box that shows a number in full, and takes one when it is dragged or entered.
pub(crate) fn number_box(
    ui: &mut Ui,
    value: &mut f64,
    width: f32,
    configure: impl FnOnce(DragValue<'_>) -> DragValue<'_>,
) -> Response {
    let unreadable = Cell::new(None);
    let parse = |text: &str| {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        unreadable.set(number.is_none().then(|| Unreadable(text.to_owned())));
        number
    };
    let drag = DragValue::new(value).update_while_editing(false).custom_parser(parse);
    let drag = configure(drag.custom_formatter(|number, _| Setting::Number(number).to_string()));
    // A long figure is cut short, where it would otherwise widen every row below it.
    let (_, rect) = ui.allocate_space(egui::vec2(width, theme::ROW_HEIGHT));
    let layout = egui::Layout::centered_and_justified(egui::Direction::LeftToRight);
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
    inside.shrink_clip_rect(rect.expand(1.0));
    (inside.spacing_mut().button_padding.x, inside.spacing_mut().interact_size.x) = (2.0, width);
    let response = inside.add(drag);
    match unreadable.take() {
        Some(unreadable) => _ = ui.data_mut(|data| data.insert_temp(row(ui), unreadable)),
        None if response.has_focus() => ui.data_mut(|data| data.remove::<Unreadable>(row(ui))),
        None => {}
    }
    response
}

pub(super) fn shares(ui: &mut Ui, shares: &[f64], label: Id) -> Option<Vec<f64>> {
    let mut new = shares.to_vec();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for share in &mut new {
            number_box(ui, share, 36.0, |drag| {
                drag.speed(0.01).range(0.0..=1.0).max_decimals(2).clamp_existing_to_range(false)
            })
            .labelled_by(label);
        }
        let size = egui::Vec2::splat(theme::ROW_HEIGHT);
        if ui.add_sized(size, egui::Button::new("+")).on_hover_text("Pass through one more object").clicked() {
            new.push(shares.last().copied().unwrap_or(1.0));
        }
        if !shares.is_empty()
            && ui.add_sized(size, egui::Button::new("−")).on_hover_text("Pass through one fewer").clicked()
        {
            new.pop();
        }
    });
    (new != shares).then_some(new)
}
