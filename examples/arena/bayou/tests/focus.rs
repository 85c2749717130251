//! Real key and mouse messages, through a real egui, into the game.

use bevy::{
    camera::RenderTargetInfo,
    input::{
        ButtonState::{self, Pressed, Released},
        InputPlugin,
        keyboard::{Key, KeyboardInput},
        mouse::{MouseButtonInput, MouseMotion},
    },
    prelude::*,
    window::WindowEvent,
};
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use bevy_hitroll::prelude::*;

use super::Game;
use crate::{
    bayou::view::input::{self, Mouse},
    mode::Mode,
    testing,
};

const SLIDER: Vec2 = Vec2::new(130.0, 109.0);
const FIELD: Vec2 = Vec2::new(130.0, 209.0);
const SCENERY: Vec2 = Vec2::new(700.0, 400.0);

#[derive(Resource, Default)]
struct Form {
    number: f32,
    text: String,
}

fn draw_form(mut contexts: EguiContexts, mut form: ResMut<Form>) -> Result {
    let at = |name: &'static str, y| egui::Area::new(name.into()).fixed_pos([100.0, y]);
    at("slider", 100.0).show(contexts.ctx_mut()?, |ui| ui.add(egui::Slider::new(&mut form.number, 0.0..=1.0)));
    at("field", 200.0).show(contexts.ctx_mut()?, |ui| ui.text_edit_singleline(&mut form.text));
    Ok(())
}

fn windowed(app: &mut App) {
    app.init_asset::<Shader>().init_asset::<Image>().init_resource::<Form>();
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() });
    app.add_plugins((WindowPlugin::default(), InputPlugin, EguiPlugin::default()));
    app.add_plugins((crate::bayou::logic, crate::input::plugin, input::plugin));
    app.add_systems(EguiPrimaryContextPass, draw_form);
    let mut camera = Camera::default();
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: UVec2::new(1280, 720), scale_factor: 1.0 });
    app.world_mut().spawn((camera, PrimaryEguiContext));
}

impl Game {
    fn window(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Window>>().single(self.0.world()).unwrap()
    }

    fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, message: M) {
        self.world().write_message::<WindowEvent>(message.clone().into());
        self.world().write_message(message);
    }

    /// No frame passes, so a press can follow within the same one.
    fn point(&mut self, position: Vec2) {
        let window = self.window();
        self.send(CursorMoved { window, position, delta: None });
        self.send(MouseMotion { delta: Vec2::splat(40.0) });
    }

    fn button(&mut self, state: ButtonState) {
        let window = self.window();
        self.send(MouseButtonInput { button: MouseButton::Left, state, window });
        self.wait(0.1);
    }

    fn click(&mut self, position: Vec2) {
        self.point(position);
        self.button(Pressed);
        self.button(Released);
    }

    fn type_key(&mut self, key_code: KeyCode, letter: &str) {
        for state in [Pressed, Released] {
            let (window, logical_key, text) = (self.window(), Key::Character(letter.into()), Some(letter.into()));
            self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
            self.wait(0.1);
        }
    }

    /// Shots fired, where the player stands, and which way they look.
    fn doings(&mut self) -> (u64, Vec2, f32) {
        (self.world().resource::<CombatCounts>().shots, self.posture().feet.xz(), self.intent().yaw)
    }
}

#[test]
fn dragging_a_slider_beyond_its_panel_and_typing_wasd_neither_fire_nor_move() {
    let mut game = Game::settled(testing::start(Mode::Bayou, windowed));
    let before = game.doings();
    game.point(SLIDER);
    game.button(Pressed);
    game.point(SCENERY);
    game.wait(0.1);
    game.button(Released);
    assert_eq!(game.world().resource::<Form>().number, 1.0);
    assert_eq!((game.doings(), *game.world().resource::<Mouse>()), (before, Mouse::Free));

    game.click(FIELD);
    for (key, letter) in [(KeyCode::KeyW, "w"), (KeyCode::KeyA, "a"), (KeyCode::KeyS, "s"), (KeyCode::KeyD, "d")] {
        game.type_key(key, letter);
        assert_eq!(game.doings(), before);
    }
    assert_eq!(game.world().resource::<Form>().text, "wasd");

    // The click that takes the mouse back is not a shot. The next one is, even where the slider is.
    game.click(SCENERY);
    assert_eq!((game.doings(), *game.world().resource::<Mouse>()), (before, Mouse::Captured));
    game.click(SLIDER);
    game.type_key(KeyCode::KeyW, "w");
    let (shots, place, yaw) = game.doings();
    assert!(shots == 1 && place != before.1 && yaw != before.2, "{shots} {place} {yaw}");
    let form = game.world().resource::<Form>();
    assert_eq!((form.number, form.text.as_str()), (1.0, "wasd"));
}
