//! The palette and the few widgets that all modes share.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{self, Align2, Color32, FontId, Pos2, RichText, Stroke},
};

pub const INK: Color32 = Color32::from_rgb(17, 20, 19);
pub const PANEL: Color32 = Color32::from_rgb(29, 34, 32);
pub const PAPER: Color32 = Color32::from_rgb(238, 231, 213);
pub const MUTED: Color32 = Color32::from_rgb(160, 163, 148);
pub const GOLD: Color32 = Color32::from_rgb(238, 186, 88);
pub const BLOOD: Color32 = Color32::from_rgb(230, 88, 70);
pub const MOSS: Color32 = Color32::from_rgb(146, 192, 104);
pub const WATER: Color32 = Color32::from_rgb(108, 182, 208);
const EDGE: Color32 = Color32::from_rgb(62, 70, 63);

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, apply.before(EguiPreUpdateSet::BeginPass));
}

fn apply(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        let context = context.get_mut();
        context.set_theme(egui::Theme::Dark);
        // Zooming egui alone would part its labels from the things in the world that they name.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.all_styles_mut(|style| {
            style.interaction.selectable_labels = false;
            style.spacing.button_padding = egui::vec2(7.0, 3.0);
            style.text_styles.insert(egui::TextStyle::Body, FontId::proportional(14.0));
            style.text_styles.insert(egui::TextStyle::Button, FontId::proportional(14.0));
            style.text_styles.insert(egui::TextStyle::Small, FontId::proportional(11.5));
            let visuals = &mut style.visuals;
            (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (PANEL, PANEL, INK);
            visuals.window_stroke = Stroke::new(1.0, EDGE);
            visuals.selection.bg_fill = Color32::from_rgb(112, 84, 32);
            visuals.selection.stroke = Stroke::new(1.0, PAPER);
            (visuals.warn_fg_color, visuals.error_fg_color, visuals.hyperlink_color) = (GOLD, BLOOD, WATER);
            visuals.weak_text_color = Some(MUTED);
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.fg_stroke.color = PAPER;
            widgets.noninteractive.bg_stroke.color = EDGE;
            widgets.inactive.fg_stroke.color = PAPER;
            widgets.hovered.bg_stroke.color = GOLD;
            for (widget, fill) in [(&mut widgets.inactive, Color32::from_rgb(50, 57, 52)), (&mut widgets.hovered, EDGE)]
            {
                (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            }
        });
    }
}

/// A palette colour, for use in the world.
pub fn color(color: Color32) -> Color {
    Color::srgb_u8(color.r(), color.g(), color.b())
}

/// The frame around a part of a HUD.
pub fn card() -> egui::Frame {
    egui::Frame::new().fill(INK.gamma_multiply(0.88)).stroke(Stroke::new(1.0, EDGE)).corner_radius(6).inner_margin(10)
}

pub fn title(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).size(size).color(GOLD).extra_letter_spacing(size * 0.04)
}

pub fn bar(ui: &mut egui::Ui, fraction: f32, color: Color32, size: egui::Vec2) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().rect_filled(rect, 2, EDGE);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + rect.width() * fraction.clamp(0.0, 1.0)), 2, color);
    response
}

/// Text that can be read over any scenery.
pub fn outlined(painter: &egui::Painter, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), Color32::PLACEHOLDER);
    let corner = anchor.anchor_size(at, galley.size()).min;
    // The copies pile up, so they must fade sooner than the text does.
    let shade = Color32::BLACK.gamma_multiply((f32::from(color.a()) / 255.0).powi(3));
    for offset in [(-1.0, 0.0), (2.0, 0.0), (0.0, -1.0), (1.0, -1.0), (0.0, 1.0), (2.0, 1.0), (1.0, 2.0)] {
        painter.galley(corner + offset.into(), galley.clone(), shade);
    }
    // Twice, since the only font is a light one.
    painter.galley(corner, galley.clone(), color);
    painter.galley(corner + egui::Vec2::X, galley, color);
}

/// A name from a file as a label: `left_arm` is "Left arm".
pub fn pretty(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
