//! Turns the offers of a pass into [`Solid`]s and [`Hitbox`]es, and reports what is wrong with them.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use hitroll_ballistics::Shape;

use super::{Labels, Offer, Review, Role, Thickness};
use crate::{
    Hitbox, Problems, Solid,
    geometry::{ImpliedLayers, LACKS_SURFACE},
};

/// Marks a [`Solid`] or a [`Hitbox`] as made from a collider or a mesh, and not by the game.
#[derive(Component, Clone, Default, Reflect)]
#[reflect(Component, Default)]
pub(super) struct Derived {
    /// What was inserted, so that a replacement is known to be the game's. A saved scene leaves it out.
    #[reflect(ignore)]
    shape: Option<Shape>,
}

pub(super) fn settle(
    mut review: ResMut<Review>,
    present: Query<(Option<&Solid>, Option<&Hitbox>, Option<(&Derived, &ImpliedLayers)>), Allow<Disabled>>,
    labels: Labels,
    mut problems: Problems,
    mut commands: Commands,
) {
    review.bodies.clear();
    for (entity, mut offer) in review.offers.drain(..) {
        let Ok((solid, hitbox, derived)) = present.get(entity) else { continue };
        let inserted = derived.map(|(derived, _)| &derived.shape);
        let is_ours = |shape: &Shape| inserted.is_some_and(|ours| ours.as_ref().is_none_or(|ours| ours == shape));
        let our_solid = solid.filter(|solid| is_ours(&solid.shape));
        let our_hitbox = hitbox.filter(|hitbox| is_ours(&hitbox.shape));
        if solid.is_some() != our_solid.is_some() || hitbox.is_some() != our_hitbox.is_some() {
            offer = None;
        }

        match offer.as_ref().map(|offer| complaint(entity, offer, &labels)) {
            Some(Some(complaint)) => problems.report_once(entity, complaint),
            Some(None) => problems.forget(entity),
            None => {}
        }

        let layers = ImpliedLayers(offer.as_ref().map_or_else(default, |offer| offer.layers));
        let (new_solid, new_hitbox) = match offer {
            Some(Offer { role: Role::Solid(_), shape: Some(shape), .. }) => (Some(Solid { shape }), None),
            Some(Offer { role: Role::Hitbox(zone), shape: Some(shape), .. }) => (None, Some(Hitbox { zone, shape })),
            _ => (None, None),
        };
        let same_layers = derived.is_some_and(|(_, old)| *old == layers);
        let record = |shape: &Shape| (Derived { shape: Some(shape.clone()) }, layers);
        let mut entity = commands.entity(entity);
        if our_solid.is_some() && new_solid.is_none() {
            entity.try_remove::<Solid>();
        }
        if our_hitbox.is_some() && new_hitbox.is_none() {
            entity.try_remove::<Hitbox>();
        }
        if let Some(new) = new_solid {
            if !(same_layers && our_solid.is_some_and(|old| old.shape == new.shape)) {
                entity.try_insert((record(&new.shape), new));
            }
        } else if let Some(new) = new_hitbox {
            if !(same_layers && our_hitbox.is_some_and(|old| old.zone == new.zone && old.shape == new.shape)) {
                entity.try_insert((record(&new.shape), new));
            }
        } else if derived.is_some() {
            entity.try_remove::<(Derived, ImpliedLayers)>();
        }
    }
}

fn complaint(entity: Entity, offer: &Offer, labels: &Labels) -> Option<String> {
    let complaint = match offer {
        Offer { fault: Some(fault), .. } => format!("it {fault}"),
        Offer { role: Role::Stray, .. } => "it is part of a character but has no `Zone`, so bullets pass through it; \
            add a `Zone`, a `Surface` or `Intangible`"
            .to_owned(),
        // A character's model may still be loading, so its capsule is reported only when a bullet meets it.
        Offer { role: Role::Solid(None), shape: Some(_), .. } if labels.owner(entity).is_none() => {
            LACKS_SURFACE.to_owned()
        }
        Offer { lacks_thickness: true, .. } => format!(
            "it is not closed (it has a hole or a single-sided surface), so it counts as {} m thick; \
             add a `Thickness` to it or to an ancestor",
            Thickness::UNDECLARED.0
        ),
        _ => return None,
    };
    (!labels.are_awaited(entity)).then_some(complaint)
}
