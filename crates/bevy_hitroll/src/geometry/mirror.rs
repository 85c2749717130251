//! What the plugin has told the ballistics space about each entity.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use hitroll_ballistics::{Hitbox, ObjectId, Shape, Space};

use crate::{Ballistics, RuleName};

#[derive(Default)]
pub(crate) struct Mirror {
    pub(super) nodes: EntityHashMap<Node>,
    /// The combatant that hits on a solid damage. Few solids have one, and every impact asks.
    pub(super) victims: EntityHashMap<Entity>,
    /// Whether any actor has had a hitbox on an entity.
    pub(super) any_limbs: bool,
    pub(super) solids: usize,
    pub(super) actors: usize,
    /// Whether a solid, perhaps of a new material, has been added since the rules were last consulted.
    pub(super) new_solids: bool,
}

/// A solid, a hitbox, or an ancestor of one.
#[derive(Default)]
pub(super) struct Node {
    pub solid: Option<Box<SolidRecord>>,
    pub actor: Option<ActorRecord>,
    /// The actor that its own hitbox belongs to.
    pub hitbox_of: Option<Entity>,
    /// The actor some of whose hitboxes move when it does, relative to that actor.
    pub limb_of: Option<Entity>,
    /// Whether a solid or an actor is, or once was, somewhere below it.
    pub carries: bool,
    /// Whether the space refused it, perhaps for a pose that will change, such as a scale of zero.
    pub refused: bool,
}

pub(super) struct SolidRecord {
    pub id: ObjectId,
    pub shape: Shape,
    pub material: RuleName,
    pub owner: Option<ObjectId>,
}

pub(super) struct ActorRecord {
    pub id: ObjectId,
    /// The fixed hitboxes, then one for each of `limbs`.
    pub parts: Vec<Hitbox>,
    pub limbs: Vec<Entity>,
}

impl Mirror {
    pub fn has_solids(&self) -> bool {
        self.solids > 0
    }

    pub fn has_actors(&self) -> bool {
        self.actors > 0
    }

    /// The entity's actor and its solid, where it has them.
    pub fn objects(&self, entity: Entity) -> impl Iterator<Item = ObjectId> + use<> {
        let node = self.nodes.get(&entity);
        let actor = node.and_then(|node| node.actor.as_ref()).map(|actor| actor.id);
        actor.into_iter().chain(node.and_then(|node| node.solid.as_ref()).map(|solid| solid.id))
    }

    /// The combatant that a hit on this solid damages.
    #[inline]
    pub fn victim(&self, solid: Entity) -> Option<Entity> {
        self.victims.get(&solid).copied()
    }

    /// The entity of an actor's hitbox, unless it is one of its fixed [`Hitboxes`](crate::Hitboxes).
    #[inline]
    pub fn limb(&self, actor: Entity, hitbox: u16) -> Option<Entity> {
        let actor = self.any_limbs.then(|| self.nodes.get(&actor))??.actor.as_ref()?;
        actor.limbs.get((usize::from(hitbox) + actor.limbs.len()).checked_sub(actor.parts.len())?).copied()
    }

    /// Starts over from a restored space, and returns every entity that was in either.
    ///
    /// Registering those again changes only the objects that differ from their entities.
    pub fn adopt(&mut self, space: &Space, now: f64) -> Vec<Entity> {
        let mut entities: Vec<_> = self.nodes.keys().copied().collect();
        *self = Self { new_solids: true, ..default() };
        for solid in space.solids() {
            let material = space.name(solid.material).into();
            let record = SolidRecord { id: solid.target.id, shape: solid.shape.clone(), material, owner: solid.owner };
            self.nodes.entry(Ballistics::entity(solid.target)).or_default().solid = Some(Box::new(record));
            self.solids += 1;
        }
        for actor in space.actors() {
            let parts = space
                .hitboxes_at(actor.id, now)
                .map(|part| Hitbox::new(space.name(part.zone), part.shape.clone(), part.pose));
            let record = ActorRecord { id: actor.id, parts: parts.collect(), limbs: Vec::new() };
            self.nodes.entry(Ballistics::entity(actor)).or_default().actor = Some(record);
            self.actors += 1;
        }
        entities.extend(self.nodes.keys());
        entities.sort_unstable();
        entities
    }
}
