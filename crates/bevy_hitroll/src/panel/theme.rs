//! The panel's look, which leaves the game's own egui style alone, and its smallest widgets.

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontId, Frame, Id, Margin, RichText, Stroke, TextStyle, Ui, UiBuilder, vec2,
};

pub(super) const BACKGROUND: Color32 = Color32::from_rgb(24, 26, 31);
pub(super) const WELL: Color32 = Color32::from_rgb(15, 16, 20);
pub(super) const RAISED: Color32 = Color32::from_rgb(35, 38, 45);
pub(super) const EDGE: Color32 = Color32::from_rgb(54, 58, 68);
pub(super) const TEXT: Color32 = Color32::from_rgb(222, 224, 229);
pub(super) const MUTED: Color32 = Color32::from_rgb(146, 152, 165);
/// Whatever is edited and not yet saved.
pub(super) const EDITED: Color32 = Color32::from_rgb(245, 184, 82);
/// Whatever is as it was saved.
pub(super) const SAVED: Color32 = Color32::from_rgb(112, 172, 232);
pub(super) const GOOD: Color32 = Color32::from_rgb(134, 204, 138);
pub(super) const BAD: Color32 = Color32::from_rgb(242, 120, 110);

pub(super) const ROW_HEIGHT: f32 = 20.0;
/// Marks the `Ui` of a list's row with its id.
pub(super) const ROW_TAG: &str = "hitroll row";

pub(super) fn apply(style: &mut egui::Style) {
    let body = FontId::proportional(13.5);
    style.text_styles.extend([
        (TextStyle::Body, body.clone()),
        (TextStyle::Button, body),
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Monospace, FontId::monospace(11.5)),
    ]);
    style.interaction.selectable_labels = false;
    style.spacing = egui::Spacing {
        item_spacing: vec2(6.0, 4.0),
        button_padding: vec2(7.0, 2.0),
        interact_size: vec2(24.0, ROW_HEIGHT),
        slider_rail_height: 4.0,
        combo_height: 320.0,
        indent: 14.0,
        scroll: egui::style::ScrollStyle { floating_allocated_width: 8.0, ..egui::style::ScrollStyle::thin() },
        ..Default::default()
    };
    style.visuals = egui::Visuals {
        window_fill: BACKGROUND,
        window_stroke: Stroke::new(1.0, EDGE),
        panel_fill: BACKGROUND,
        extreme_bg_color: WELL,
        weak_text_color: Some(MUTED),
        slider_trailing_fill: true,
        handle_shape: egui::style::HandleShape::Rect { aspect_ratio: 0.5 },
        text_options: style.visuals.text_options,
        ..egui::Visuals::dark()
    };
    let visuals = &mut style.visuals;
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (Color32::from_rgb(52, 88, 128), Color32::WHITE);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = EDGE;
    (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
    let lit = Color32::from_rgb(66, 72, 85);
    let states = [&mut widgets.inactive, &mut widgets.open, &mut widgets.hovered, &mut widgets.active];
    for (widget, fill) in states.into_iter().zip([Color32::from_rgb(46, 50, 59), EDGE, lit, lit]) {
        (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, CornerRadius::same(4));
    }
}

pub(super) fn window_frame() -> Frame {
    let shadow = egui::Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(110) };
    Frame::new().fill(BACKGROUND).stroke(Stroke::new(1.0, EDGE)).corner_radius(8).shadow(shadow)
}

/// The padding around one band of the panel.
pub(super) fn band() -> Frame {
    Frame::new().inner_margin(Margin::symmetric(10, 6))
}

/// A tinted box across the panel.
pub(super) fn callout(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(color.gamma_multiply(0.1)).corner_radius(4).inner_margin(Margin::symmetric(8, 4));
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

pub(super) fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(MUTED)
}

/// A row with `right` at its right-hand end, and `left` in what room remains.
pub(super) fn sides(ui: &mut Ui, right: impl FnOnce(&mut Ui), left: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        right(ui);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), left);
    });
}

/// Adds one row of a long list if it can be seen, and otherwise only the room that it last took.
///
/// Its widgets keep their ids when rows above it come and go, so that a drag survives that.
pub(super) fn lazy_row(ui: &mut Ui, id: Id, height: &mut f32, contents: impl FnOnce(&mut Ui)) {
    let (top, visible) = (ui.cursor().top(), ui.clip_rect().y_range());
    if top + *height < visible.min || top > visible.max {
        ui.add_space(*height);
    } else {
        let info = egui::UiStackInfo::default().with_tag_value(ROW_TAG, id);
        ui.scope_builder(UiBuilder::new().id(id).ui_stack_info(info), contents);
        *height = ui.cursor().top() - top;
    }
}

/// A whole-width button with an arrow that says whether what it heads is `open`.
pub(super) fn heading_bar(ui: &mut Ui, name: &str, open: &mut bool, contents: impl FnOnce(&mut Ui)) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT + 4.0), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::CollapsingHeader, true, name));
    *open ^= response.clicked();
    ui.painter().rect_filled(rect, 4, if response.hovered() { EDGE } else { RAISED });
    let arrow = egui::Rect::from_center_size(rect.left_center() + vec2(12.0, 0.0), vec2(9.0, 9.0));
    egui::collapsing_header::paint_default_icon(ui, f32::from(*open), &response.with_new_rect(arrow));
    let inside = rect.with_min_x(rect.left() + 23.0).with_max_x(rect.right() - 8.0).shrink2(vec2(0.0, 2.0));
    let mut inside = ui.new_child(UiBuilder::new().max_rect(inside));
    inside.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut inside);
}

/// A number to read: three decimals at most, or three digits of a small one.
pub(super) fn figure(number: f64) -> String {
    let decimals = if number == 0.0 { 0.0 } else { (2.0 - number.abs().log10().floor()).clamp(3.0, 9.0) };
    let scale = 10f64.powi(decimals as i32);
    hitroll::Setting::Number(if number.abs() < 1e12 { (number * scale).round() / scale + 0.0 } else { number })
        .to_string()
}

/// As in "1 change" and "2 changes".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The least of 1, 2 or 5 times a power of ten that is `size` or more.
pub(super) fn round_up(size: f64) -> f64 {
    let power = 10f64.powf(size.log10().floor());
    [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power).into_iter().find(|&round| round >= size).unwrap_or(0.0)
}
