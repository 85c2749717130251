//! The tuning panel, worked with a pointer and keys inside a game's own `Ui`.

mod editing;
mod files;
mod input;
mod reading;

use std::{
    fs,
    time::{Duration, Instant},
};

use bevy::{
    ecs::system::SystemState,
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
};
use bevy_egui::{
    EguiInput, PrimaryEguiContext,
    egui::{self, Modifiers, Pos2, accesskit::Role},
};
use bevy_hitroll::{hitroll::RuleSet, prelude::*};
use egui_kittest::{Harness, Node, kittest::Queryable};
use tempfile::TempDir;

use crate::support::*;

const FILE: &str = "// Ours\r\n(\r\n\tinputs: {\"attacker.rage\": Number(min: 0, max: 10)},\r\n\tparameters: {\r\n\
    \t\t\"might\": (value: 50, min: 0, max: 100), // was 40\r\n\t\t\"bonus\" : 0.0,\r\n\t},\r\n\
    \tvalues: {\"damage\": Sum(terms: {\"base\": \"might + bonus\", \"rage\": \"attacker.rage\"})},\r\n)";

/// To the right of the panel.
const IN_THE_GAME: Pos2 = egui::pos2(700.0, 300.0);

/// A game with the panel down its left side, and a folder of assets.
#[derive(Deref, DerefMut)]
struct Designer {
    #[deref]
    screen: Harness<'static, Game>,
    folder: TempDir,
}

#[derive(PartialEq)]
enum Watch {
    Files,
    Nothing,
}

impl Designer {
    fn of_preset(name: &str) -> Self {
        Self::new(name, &[], Watch::Nothing)
    }

    fn of_file(text: &str) -> Self {
        Self::new("rules.ron", &[("rules.ron", text)], Watch::Nothing)
    }

    fn new(rules: &str, files: &[(&str, &str)], watch: Watch) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let assets = AssetPlugin {
            file_path: folder.path().to_str().unwrap().into(),
            watch_for_changes_override: Some(watch == Watch::Files),
            ..default()
        };
        let mut game = Game::with((InputPlugin, assets, HitrollPlugin::new(rules), TuningPanelPlugin::default()), 64.0);
        game.spawn(PrimaryEguiContext);
        let screen = Harness::builder().with_size([900.0, 900.0]).with_step_dt(0.02).build_ui_state(frame, game);
        let mut designer = Self { screen, folder };
        designer.wait_until(|designer| !designer.state().world().resource::<Rulebook>().is_loading());
        designer
    }

    /// The limit is only against a hang.
    #[track_caller]
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "nothing came:\n{:#?}", self.root());
            std::thread::sleep(Duration::from_millis(5));
            self.step();
        }
        self.run_steps(2);
    }

    fn says(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|designer| designer.says(text));
    }

    #[track_caller]
    fn control<'a>(&'a self, role: Role, label: &'a str) -> Node<'a> {
        self.get_all_by_role_and_label(role, label).next().unwrap()
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.get_all_by_label(label).next().unwrap().click();
        self.run_steps(3);
    }

    fn drag(&mut self, way: &[Pos2]) {
        self.hover_at(way[0]);
        self.drag_at(way[0]);
        way.iter().for_each(|&point| self.hover_at(point));
        self.drop_at(way[way.len() - 1]);
        self.run_steps(3);
    }

    /// Drags a slider from its middle to far beyond its right-hand end.
    fn slide_to_end(&mut self, label: &str) {
        let middle = self.control(Role::Slider, label).rect().center();
        self.drag(&[middle, middle + egui::vec2(20.0, 0.0), egui::pos2(IN_THE_GAME.x, middle.y)]);
    }

    /// Types over what a field holds.
    #[track_caller]
    fn type_in(&mut self, role: Role, label: &str, text: &str) {
        self.control(role, label).click();
        self.run_steps(2);
        self.key_press_modifiers(Modifiers::COMMAND, egui::Key::A);
        self.event(egui::Event::Text(text.into()));
        self.run_steps(2);
    }

    #[track_caller]
    fn enter(&mut self, role: Role, label: &str, text: &str) {
        self.type_in(role, label, text);
        self.key_press(egui::Key::Enter);
        self.run_steps(3);
    }

    fn pick(&mut self, list: &str, option: &str) {
        self.control(Role::ComboBox, list).click();
        self.run_steps(3);
        self.control(Role::Button, option).click();
        self.run_steps(3);
    }

    fn rules(&self) -> &RuleSet {
        self.state().world().resource::<Rulebook>().default_rules().unwrap()
    }

    /// What an attack does now.
    fn damage(&mut self) -> f64 {
        let game = self.state_mut();
        let [attacker, target] = [(); 2].map(|()| game.spawn(Combatant::default()));
        game.attack(Attack::new(attacker, target)).unwrap().damage
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }
}

/// As in a window, the game and egui both get the input, and the game runs first.
fn frame(ui: &mut egui::Ui, game: &mut Game) {
    let (events, window) = (ui.input(|input| input.events.clone()), Entity::PLACEHOLDER);
    let state = |pressed| if pressed { ButtonState::Pressed } else { ButtonState::Released };
    for event in &events {
        match *event {
            egui::Event::PointerButton { pressed, .. } => {
                game.send(MouseButtonInput { button: MouseButton::Left, state: state(pressed), window });
            }
            egui::Event::Key { key, pressed, .. } => {
                let key_code = match key {
                    egui::Key::W => KeyCode::KeyW,
                    egui::Key::A => KeyCode::KeyA,
                    egui::Key::S => KeyCode::KeyS,
                    egui::Key::D => KeyCode::KeyD,
                    egui::Key::F1 => KeyCode::F1,
                    _ => continue,
                };
                let logical_key = Key::Character(key.name().into());
                game.send(KeyboardInput {
                    key_code,
                    logical_key,
                    state: state(pressed),
                    text: None,
                    repeat: false,
                    window,
                });
            }
            _ => {}
        }
    }
    let world = game.world_mut();
    world.query::<&mut EguiInput>().single_mut(world).unwrap().events = events;
    game.tick();
    let mut panel = SystemState::<PanelUi>::new(game.world_mut());
    ui.allocate_ui(egui::vec2(440.0, 880.0), |ui| panel.get_mut(game.world_mut()).unwrap().show(ui));
}
