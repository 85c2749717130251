//! Looking at the projectiles between steps, and taking them out.

use glam::{Quat, Vec3};
use hitroll::{AmmoId, RuleSet};

use super::Simulation;
use crate::flight::{Bullet, Leg, Lodged, Phase, facing};
use crate::{BulletId, ShotRole, Target, Tracking};

/// A projectile at the end of the last step.
#[derive(Debug)]
pub struct BulletView<'a, P> {
    /// Which projectile.
    pub id: BulletId,
    /// What the caller gave with the shot.
    pub payload: &'a P,
    /// The rules that it was fired under.
    pub rules: &'a RuleSet,
    /// Its ammo in those rules.
    pub ammo: AmmoId,
    /// Whether it does damage.
    pub role: ShotRole,
    /// Where it is; at the muzzle if its time to be fired has not come.
    pub position: Vec3,
    /// Metres a second; zero if it is stuck.
    pub velocity: Vec3,
    /// Turns -Z to the way that it points.
    pub rotation: Quat,
    /// Metres along its path from the muzzle, or from where it was dropped.
    pub distance: f64,
    /// When it was fired, on the simulation's clock; when it was last dropped, if it has no fuse.
    pub fired_at: f64,
    /// What it is doing.
    pub state: BulletState,
}

impl<P> BulletView<'_, P> {
    /// When its fuse runs out, on the simulation's clock.
    pub fn explodes_at(&self) -> Option<f64> {
        self.rules[self.ammo].fuse.map(|fuse| self.fired_at + fuse)
    }

    /// Whether it can do no more harm: it has landed, and has no fuse.
    pub fn is_at_rest(&self) -> bool {
        self.state != BulletState::Flying && self.rules[self.ammo].fuse.is_none()
    }
}

/// What a projectile is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BulletState {
    /// It is on its way.
    Flying,
    /// It is lodged, and moves with its host.
    Stuck {
        /// What it is lodged in.
        host: Target,
    },
    /// Its host has gone.
    Falling,
}

/// A projectile that has been picked up.
#[derive(Clone, Debug)]
pub struct Retrieved<P> {
    /// What the caller gave with the shot.
    pub payload: P,
    /// The rules that it was fired under.
    pub rules: RuleSet,
    /// Its ammo in those rules.
    pub ammo: AmmoId,
}

impl<P> Simulation<P> {
    /// How many projectiles are flying or falling.
    pub fn in_flight(&self) -> usize {
        self.fleet.bullets.len()
    }

    /// Every projectile that is flying, stuck or falling, in no particular order.
    pub fn bullets(&self) -> impl Iterator<Item = BulletView<'_, P>> {
        let flying = self.fleet.bullets.iter().map(|(_, bullet)| self.view_flying(bullet));
        flying.chain(self.fleet.lodged.iter().map(|lodged| self.view_lodged(lodged)))
    }

    /// Those of [`Simulation::bullets`] that were fired as [`Tracking::Tracked`].
    pub fn tracked_bullets(&self) -> impl Iterator<Item = BulletView<'_, P>> {
        let is_tracked = |bullet: &Bullet| bullet.identity.tracking() == Tracking::Tracked;
        let flying = self.fleet.bullets.iter().map(|(_, bullet)| bullet);
        let flying = flying.filter(move |bullet| is_tracked(bullet)).take(self.fleet.bullets.tracked());
        let lodged = self.fleet.lodged.iter().filter(move |lodged| is_tracked(&lodged.bullet));
        flying.map(|bullet| self.view_flying(bullet)).chain(lodged.map(|lodged| self.view_lodged(lodged)))
    }

    /// Picks up a stuck or falling projectile, which makes no more events. Only the first call for
    /// it gets it.
    pub fn retrieve(&mut self, id: BulletId) -> Option<Retrieved<P>>
    where
        P: Clone,
    {
        let wanted = |bullet: &Bullet| bullet.identity.id() == id && bullet.phase == Phase::Spent;
        let Bullet { identity, .. } = match self.fleet.lodged.iter().position(|lodged| wanted(&lodged.bullet)) {
            Some(index) => self.fleet.lodged.swap_remove(index).bullet,
            None => {
                let (slot, _) = self.fleet.bullets.iter().find(|(_, bullet)| wanted(bullet))?;
                self.fleet.bullets.take(slot)
            }
        };
        self.fleet.gone.push((identity.payload, identity.book));
        let book = &self.fleet.books[identity.book];
        Some(Retrieved {
            payload: self.payload(&identity).clone(),
            rules: book.rules.clone(),
            ammo: book.round(&identity).id,
        })
    }

    /// Takes out one projectile, as [`Simulation::remove_bullets`] does, and returns whether it was there.
    pub fn remove_bullet(&mut self, id: BulletId) -> bool {
        self.remove_bullets(|other, _| other == id) > 0
    }

    /// Takes out the projectiles that `unwanted` picks, and returns how many. In the next step each
    /// ends as [`Removed`](crate::EndReason::Removed), or is [`Lost`](crate::EventKind::Lost) if it had stuck.
    pub fn remove_bullets(&mut self, mut unwanted: impl FnMut(BulletId, &P) -> bool) -> usize {
        let before = self.fleet.removed.len();
        let mut picks = |this: &Self, bullet: &Bullet| unwanted(bullet.identity.id(), this.payload(&bullet.identity));
        let picked: Vec<_> =
            self.fleet.bullets.iter().filter(|(_, bullet)| picks(self, bullet)).map(|(slot, _)| slot).collect();
        self.fleet.removed.extend(picked.into_iter().map(|slot| self.fleet.bullets.take(slot)));
        for index in (0..self.fleet.lodged.len()).rev() {
            if picks(self, &self.fleet.lodged[index].bullet) {
                let bullet = self.fleet.lodged.swap_remove(index).bullet;
                let age = ((self.time() - bullet.identity.fired_at) as f32).next_up();
                self.fleet.removed.push(Bullet { age, ..bullet });
            }
        }
        self.fleet.removed.len() - before
    }

    fn view_flying(&self, bullet: &Bullet) -> BulletView<'_, P> {
        let leg = Leg::of(bullet, self.fleet.books[bullet.identity.book].round(&bullet.identity));
        let along = leg.along_at(self.time());
        let velocity = leg.velocity_at(along);
        BulletView {
            position: leg.line.at(along).as_vec3(),
            velocity: velocity.as_vec3(),
            rotation: facing(velocity.normalize_or(leg.line.direction)).as_quat(),
            distance: f64::from(bullet.distance) + along,
            ..self.view(bullet)
        }
    }

    fn view_lodged(&self, lodged: &Lodged) -> BulletView<'_, P> {
        let host = self.space.find(lodged.host.id).map_or(lodged.host, |host| host.target);
        BulletView { rotation: lodged.rotation, state: BulletState::Stuck { host }, ..self.view(&lodged.bullet) }
    }

    fn view(&self, bullet: &Bullet) -> BulletView<'_, P> {
        let (identity, book) = (&bullet.identity, &self.fleet.books[bullet.identity.book]);
        BulletView {
            id: identity.id(),
            payload: self.payload(identity),
            rules: &book.rules,
            ammo: book.round(identity).id,
            role: identity.role(),
            position: bullet.origin,
            velocity: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            distance: bullet.distance.into(),
            fired_at: identity.fired_at,
            state: if bullet.phase == Phase::Fired { BulletState::Flying } else { BulletState::Falling },
        }
    }
}
