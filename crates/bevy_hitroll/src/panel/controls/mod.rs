//! The widgets that edit one field. Each returns the new item in the frame that it changes.

mod curve;
mod formula;
mod number;

use bevy_egui::egui::{self, Id, Key, RichText, Ui};
use hitroll::{Path, edit::Literal, fold};

pub(super) use self::number::number_box;
use super::{
    fields::{Control, Field, NewTerm},
    rows::Editor,
    theme,
};

/// The part of a control that shares a line with its label.
pub(super) fn beside_label(ui: &mut Ui, field: &Field, saved: Option<&Control>, label: Id) -> Option<Literal> {
    let tick = |ui: &mut Ui, mut is_on: bool| {
        // An empty box would be lost against the background.
        ui.visuals_mut().widgets.inactive.bg_stroke = (1.0, theme::MUTED).into();
        let response = ui.add(egui::Checkbox::without_text(&mut is_on));
        ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::NONE;
        response.widget_info(|| egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, &field.label));
        response.changed().then_some(is_on)
    };
    // Turned off and on again, an item is as it was saved.
    let turn = |is_on: bool, start: Literal| match saved.map(Control::literal) {
        _ if !is_on => Literal::None,
        None | Some(Literal::None) => start,
        Some(saved) => saved,
    };
    match &field.control {
        Control::Number(number) => number::slider(ui, number, label).map(Literal::from),
        Control::Optional { number, is_on } => {
            let turned = tick(ui, *is_on).map(|is_on| turn(is_on, number.value.into()));
            turned.or(is_on.then(|| number::slider(ui, number, label)).flatten().map(Literal::from))
        }
        Control::Flag(flag) => tick(ui, *flag).map(Literal::from),
        Control::Switch { start, is_on } => tick(ui, *is_on).map(|is_on| turn(is_on, start.clone())),
        Control::Choice { chosen, options } => {
            let options = options.iter().map(String::as_str);
            let picked = pick(ui, &field.label, ui.available_width(), chosen.as_deref().unwrap_or("—"), options);
            picked.map(|picked| picked.as_str().into())
        }
        Control::Shares(shares) => number::shares(ui, shares, label).map(|shares| shares.as_slice().into()),
        Control::Formula(text) if formula::is_short(text) => formula::edit(ui, text, label),
        Control::Curve(..) => {
            ui.add(egui::Label::new(theme::note("Drag points. Double-click adds one.")).truncate());
            None
        }
        Control::Formula(_) | Control::NewTerm(_) => None,
    }
}

/// The part of a control that needs the whole width.
pub(super) fn below_label(ui: &mut Ui, field: &Field, saved: Option<&Control>, label: Id) -> Option<Literal> {
    match &field.control {
        Control::Formula(text) if !formula::is_short(text) => formula::edit(ui, text, label),
        Control::Curve(curve, least) => {
            let saved = if let Some(Control::Curve(saved, _)) = saved { saved } else { curve };
            curve::edit(ui, curve, saved, *least).map(|curve| (&curve).into())
        }
        _ => None,
    }
}

/// Says so if what was typed in this row is not what the rules have.
pub(super) fn leftover_typing(ui: &mut Ui) {
    if let Some(typed) = ui.data(|data| data.get_temp::<number::Unreadable>(row(ui))) {
        refusal(ui, &format!("`{}` is not a number; write one such as 5 or 0.25", typed.0));
    } else if formula::is_abandoned(ui) {
        refusal(ui, "Not in play. In the box, Enter applies this text and Escape drops it.");
    }
}

/// Drops what was typed in this row, once an edit has been accepted.
pub(super) fn forget_typing(ui: &Ui) {
    ui.data_mut(|data| {
        data.remove::<formula::Typed>(row(ui));
        data.remove::<number::Unreadable>(row(ui));
    });
}

/// The id of the row that `ui` is in. Plain child `Ui`s have ids of their own, so it is found from the stack.
fn row(ui: &Ui) -> Id {
    ui.stack().iter().find_map(|frame| frame.tags().get_downcast::<Id>(theme::ROW_TAG)).copied().unwrap_or(ui.id())
}

pub(super) fn refusal(ui: &mut Ui, text: &str) {
    theme::callout(ui, theme::BAD, |ui| drop(ui.label(RichText::new(text).small().color(theme::BAD))));
}

/// A name to type, which adds a term that changes nothing until it is edited.
pub(super) fn new_term(ui: &mut Ui, terms: &Path, new: &NewTerm, editor: &mut impl Editor) {
    let mut text = ui.data(|data| data.get_temp::<String>(ui.id())).unwrap_or_default();
    let typed = egui::TextEdit::singleline(&mut text).hint_text("+ Name a new term, then press Enter");
    let typed = ui.add(typed.desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(typed.id, |node| node.set_label("New term"));
    let name = fold(text.trim()).into_owned();
    let is_entered = typed.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !name.is_empty();
    if new.taken.contains(&name) {
        refusal(ui, "there is already a term of that name");
    } else if is_entered && editor.set(&terms.join(&name), new.start.into()) {
        text.clear();
    } else if let Some(reason) = editor.refusal(&terms.join(&name)) {
        refusal(ui, &reason);
    }
    ui.data_mut(|data| data.insert_temp(ui.id(), text));
}

/// A drop-down list, with a search box when it is long. Returns the option just picked.
pub(super) fn pick<'a>(
    ui: &mut Ui,
    label: &str,
    width: f32,
    chosen: &str,
    options: impl Iterator<Item = &'a str>,
) -> Option<String> {
    const SEARCHED_FROM: usize = 13;
    const MOST_LISTED: usize = 150;
    let (mut picked, id) = (None, ui.id().with(label));
    let list = egui::ComboBox::from_id_salt(label)
        .selected_text(chosen)
        .width(width)
        .truncate()
        .popup_style(theme::apply.into())
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let contents = |ui: &mut Ui| {
        let options: Vec<_> = options.collect();
        let mut search = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_default();
        if options.len() >= SEARCHED_FROM {
            ui.add(egui::TextEdit::singleline(&mut search).hint_text("Search").desired_width(width.max(180.0)))
                .request_focus();
        }
        let wanted = fold(search.trim()).into_owned();
        let mut found = options.into_iter().filter(|option| option.contains(&wanted));
        let mut is_entered = !wanted.is_empty() && ui.input(|input| input.key_pressed(Key::Enter));
        for option in found.by_ref().take(MOST_LISTED) {
            if ui.selectable_label(option == chosen, option).clicked() || std::mem::take(&mut is_entered) {
                picked = Some(option.to_owned());
                ui.close();
            }
        }
        found.next().map(|_| ui.weak("Search to see the rest"));
        if picked.is_none() {
            ui.data_mut(|data| data.insert_temp(id, search));
        }
    };
    // The list takes all the room that it is offered before it cuts a long name short.
    let button = ui.allocate_ui(egui::vec2(width, theme::ROW_HEIGHT), |ui| list.show_ui(ui, contents).response).inner;
    ui.ctx().accesskit_node_builder(button.id, |node| node.set_label(label));
    picked
}
