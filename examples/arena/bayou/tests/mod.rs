//! Bayou with no window, played through the same intent and orders that the keys and the mouse give.

mod files;
mod focus;
mod matches;
mod moving;
mod shooting;

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    arsenal::Arsenal,
    body::Posture,
    player::{Intent, Order, Player},
    recording::{LastShot, Recording},
    walk::Walker,
};
use crate::{mode::Mode, testing};

struct Game(App);

impl Game {
    /// At the firing line, with the hunters at peace.
    fn new() -> Self {
        Self::settled(testing::start(Mode::Bayou, super::logic))
    }

    fn settled(app: App) -> Self {
        let mut game = Self(app);
        game.intent().truce = true;
        game.wait(0.1);
        game
    }

    fn world(&mut self) -> &mut World {
        self.0.world_mut()
    }

    fn intent(&mut self) -> Mut<'_, Intent> {
        self.world().resource_mut()
    }

    fn wait(&mut self, seconds: f32) {
        self.until(seconds, |_| false);
    }

    fn until(&mut self, seconds: f32, done: impl FnMut(&mut World) -> bool) -> bool {
        testing::run_until(&mut self.0, seconds, done)
    }

    fn player(&mut self) -> Entity {
        self.world().query_filtered::<Entity, With<Player>>().single(self.0.world()).unwrap()
    }

    fn named(&mut self, name: &str) -> Entity {
        let mut names = self.world().query::<(Entity, &Name)>();
        names.iter(self.0.world()).find(|(_, own)| own.as_str() == name).unwrap().0
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.0.world().get(entity).unwrap()
    }

    fn posture(&mut self) -> Posture {
        let player = self.player();
        *self.get(player)
    }

    fn rounds(&mut self) -> u32 {
        let player = self.player();
        self.get::<Arsenal>(player).held().rounds
    }

    fn stand_at(&mut self, x: f32, z: f32) {
        let player = self.player();
        let mut player = self.world().entity_mut(player);
        player.insert((Posture::new(Vec3::new(x, 0.0, z), 0.0), Walker::default(), Teleported));
        self.wait(0.1);
    }

    fn order(&mut self, order: Order) {
        self.world().write_message(order);
    }

    fn select(&mut self, weapon: &str) {
        let player = self.player();
        let slot = self.get::<Arsenal>(player).slots.iter().position(|slot| slot.weapon == weapon).unwrap();
        self.order(Order::Select(slot));
        self.wait(0.4);
    }

    fn look_at(&mut self, point: Vec3) {
        let eyes = Transform::from_translation(self.posture().eyes()).looking_at(point, Vec3::Y);
        let mut intent = self.intent();
        (intent.yaw, intent.pitch, _) = eyes.rotation.to_euler(EulerRot::YXZ);
    }

    /// Where the lead marker would be for a point that moves with `actor`.
    fn lead(&mut self, actor: Entity, point: Vec3) -> Vec3 {
        let (player, eyes) = (self.player(), self.posture().eyes());
        let (weapon, velocity) = (self.get::<Arsenal>(player).held().entity, self.get::<Walker>(actor).velocity);
        let lead = move |mut preview: Preview| preview.lead(weapon, eyes, point, velocity).unwrap().unwrap().aim;
        self.world().run_system_once(lead).unwrap()
    }

    fn last_shot(&self) -> Option<&Recording> {
        self.0.world().resource::<LastShot>().0.as_ref()
    }

    /// Fires, and waits for the shot to land.
    fn shoot(&mut self, point: Vec3) -> Recording {
        let before = self.last_shot().map(|shot| shot.log.fired.id);
        self.look_at(point);
        self.order(Order::Fire);
        let is_new = |shot: &Recording| Some(shot.log.fired.id) != before && shot.has_landed();
        assert!(self.until(5.0, |world| world.resource::<LastShot>().0.as_ref().is_some_and(is_new)), "no shot landed");
        self.last_shot().unwrap().clone()
    }
}
