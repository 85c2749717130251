//! The figures of each rule set that has bullets in the world, laid out for flight.

use hitroll::{Ammo, AmmoId, MaterialId, RuleSet, ZoneId};

use crate::Label;
use crate::error::{Error, check_count};
use crate::flight::Identity;
use crate::label::Labels;

/// Rule sets that are remembered before those with no bullets are forgotten.
const KEPT_BOOKS: usize = 8;

/// One kind of ammo.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub id: AmmoId,
    /// 0 if it cannot fly.
    pub speed: f32,
    pub range: f64,
    pub mass: f32,
    pub gravity: f64,
    pub water_drag: f64,
    pub water_gravity: f64,
    pub spent_below: f64,
    pub power: f32,
    /// How many objects it can go through.
    pub penetrations: u8,
    /// Whether it stays where it stops.
    pub lodges: bool,
    /// Seconds; infinite if there is none.
    pub fuse: f64,
    pub blast_radius: f64,
}

impl Round {
    fn new(id: AmmoId, ammo: &Ammo) -> Self {
        Self {
            id,
            speed: ammo.speed.unwrap_or(0.0) as f32,
            range: ammo.range,
            mass: ammo.mass as f32,
            gravity: ammo.gravity,
            water_drag: ammo.water_drag,
            water_gravity: ammo.water_gravity,
            spent_below: if ammo.lodges() { 0.0 } else { ammo.spent_below },
            power: ammo.power as f32,
            penetrations: ammo.kept.len().try_into().unwrap_or(u8::MAX),
            lodges: ammo.lodges(),
            fuse: ammo.fuse.unwrap_or(f64::INFINITY),
            blast_radius: ammo.blast_radius,
        }
    }
}

/// What one name means as a material and as a zone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meaning {
    pub material: Option<MaterialId>,
    /// Power that a metre costs; infinite if it is impenetrable or unknown.
    pub hardness: f64,
    pub water: bool,
    pub ricochet: Option<Glance>,
    pub zone: Option<ZoneId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Glance {
    /// The sine of the steepest angle to the surface at which a bullet glances off.
    pub sine: f64,
    pub speed_kept: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Book {
    pub rules: RuleSet,
    hash: u64,
    pub rounds: Vec<Round>,
    meanings: Vec<Meaning>,
    /// Projectiles that refer to it, including those that only events still name.
    pub users: usize,
}

impl Book {
    fn new(rules: &RuleSet) -> Self {
        let ammo = rules.definition().ammo.values().enumerate();
        Self {
            rules: rules.clone(),
            hash: rules.hash(),
            rounds: ammo.map(|(index, ammo)| Round::new(AmmoId::from_index(index), ammo)).collect(),
            meanings: Vec::new(),
            users: 0,
        }
    }

    #[inline]
    pub fn meaning(&self, label: Label) -> &Meaning {
        &self.meanings[label.index()]
    }

    #[inline]
    pub fn round(&self, identity: &Identity) -> &Round {
        &self.rounds[usize::from(identity.round)]
    }

    fn learn(&mut self, labels: &Labels) {
        let definition = self.rules.definition();
        self.meanings.extend(labels.names()[self.meanings.len()..].iter().map(|name| {
            let material = definition
                .materials
                .get_full(&**name)
                .map(|(index, _, material)| (MaterialId::from_index(index), material));
            let ricochet = material.and_then(|(_, material)| material.ricochet.as_ref());
            Meaning {
                material: material.map(|(id, _)| id),
                hardness: material.map_or(f64::INFINITY, |(_, material)| material.cost_per_metre()),
                water: material.is_some_and(|(_, material)| material.water),
                ricochet: ricochet.map(|ricochet| Glance {
                    sine: libm::sin(ricochet.angle.to_radians()),
                    speed_kept: ricochet.speed_kept,
                }),
                zone: definition.zones.get_index_of(&**name).map(ZoneId::from_index),
            }
        }));
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Books(Vec<Book>);

impl Books {
    /// The index of the book for `rules`, which is added if it is new.
    #[inline]
    pub fn open(&mut self, rules: &RuleSet) -> Result<u16, Error> {
        let hash = rules.hash();
        match self.0.iter().position(|book| book.hash == hash) {
            Some(index) => Ok(index as u16),
            None => self.add(rules),
        }
    }

    #[cold]
    fn add(&mut self, rules: &RuleSet) -> Result<u16, Error> {
        let unused = self.0.iter().position(|book| book.users == 0);
        if let Some(index) = unused.filter(|_| self.0.len() >= KEPT_BOOKS) {
            self.0[index] = Book::new(rules);
            return Ok(index as u16);
        }
        check_count("rule sets with bullets in flight", self.0.len() + 1, u16::MAX.into())?;
        self.0.push(Book::new(rules));
        Ok(self.0.len() as u16 - 1)
    }

    /// Looks up the names that the world has gained.
    pub fn learn(&mut self, labels: &Labels) {
        self.0.iter_mut().for_each(|book| book.learn(labels));
    }
}

impl std::ops::Index<u16> for Books {
    type Output = Book;

    #[inline]
    fn index(&self, index: u16) -> &Book {
        &self.0[usize::from(index)]
    }
}

impl std::ops::IndexMut<u16> for Books {
    #[inline]
    fn index_mut(&mut self, index: u16) -> &mut Book {
        &mut self.0[usize::from(index)]
    }
}
