//! A simulation as plain data, with the text of the rules that its projectiles fly under.

use hitroll::{InputOrigin, RuleSet, Source};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Simulation;
use crate::error::Error;
use crate::flight::{Bullet, Lodged, Passed};
use crate::space::SavedSpace;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<P> {
    version: u32,
    space: SavedSpace,
    /// The names and texts of each rule set's files, its own first.
    rules: Vec<Vec<(String, String)>>,
    /// In order of id, so that equal simulations save equally.
    projectiles: Vec<(Projectile, P)>,
}

#[derive(Serialize, Deserialize)]
enum Projectile {
    Flying(Bullet, Vec<Passed>),
    Lodged(Lodged),
    Removed(Bullet),
}

impl Projectile {
    fn bullet(&mut self) -> &mut Bullet {
        match self {
            Self::Flying(bullet, _) | Self::Lodged(Lodged { bullet, .. }) | Self::Removed(bullet) => bullet,
        }
    }
}

impl<P: Serialize> Serialize for Simulation<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fleet = &self.fleet;
        let flying = fleet
            .bullets
            .iter()
            .map(|(_, &bullet)| Projectile::Flying(bullet, fleet.passed.get(bullet.passed).collect()));
        let lodged = fleet.lodged.iter().cloned().map(Projectile::Lodged);
        let all = flying.chain(lodged).chain(fleet.removed.iter().copied().map(Projectile::Removed));
        let mut all: Vec<_> = all.map(|mut projectile| (projectile.bullet().identity, projectile)).collect();
        all.sort_by_key(|(identity, _)| identity.id());

        let mut books = Vec::new();
        let projectiles = all.into_iter().map(|(identity, mut projectile)| {
            let book = books.iter().position(|&book| book == identity.book).unwrap_or_else(|| {
                books.push(identity.book);
                books.len() - 1
            });
            let saved = &mut projectile.bullet().identity;
            (saved.book, saved.payload) = (book as u16, 0);
            (projectile, self.payload(&identity))
        });
        let projectiles = projectiles.collect();
        // Only the text of the rules is saved, so the projectile would land under other figures.
        let is_pinned =
            |&book: &u16| fleet.books[book].rules.inputs().any(|(_, input)| input.origin == InputOrigin::Pin);
        if books.iter().any(is_pinned) {
            return Err(ser::Error::custom(
                "a projectile under pinned rules cannot be saved; change the value in a file that extends them",
            ));
        }
        let files = |&book: &u16| {
            let sources = fleet.books[book].rules.sources().iter();
            sources.map(|source| (source.name().to_owned(), source.text().to_owned())).collect()
        };
        let rules = books.iter().map(files).collect();
        Saved { version: VERSION, space: SavedSpace::from(&self.space), rules, projectiles }.serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Simulation<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::<P>::deserialize(deserializer)?;
        if saved.version != VERSION {
            let found = saved.version;
            return Err(de::Error::custom(format!("the save is of version {found}, and only {VERSION} can be read")));
        }
        let rules: Result<Vec<_>, _> = saved.rules.iter().map(|files| link(files)).collect();
        Self::restore(saved, &rules.map_err(de::Error::custom)?).map_err(de::Error::custom)
    }
}

fn link(files: &[(String, String)]) -> Result<RuleSet, String> {
    let source = |(name, text): &(String, String)| Source::new(name, text);
    let root = files.first().map(source).ok_or_else(|| Error::DamagedSave.to_string())?;
    let find =
        |path: &str| files.iter().find(|file| file.0 == path).map(source).ok_or_else(|| "it is not in the save".into());
    RuleSet::link(root, find).map_err(|errors| errors.to_string())
}

impl<P> Simulation<P> {
    fn restore(saved: Saved<P>, rules: &[RuleSet]) -> Result<Self, Error> {
        let mut restored = Self { space: saved.space.restore()?, ..Self::new() };
        let fleet = &mut restored.fleet;
        for (mut projectile, payload) in saved.projectiles {
            let bullet = projectile.bullet();
            let identity = &mut bullet.identity;
            identity.book = fleet.books.open(rules.get(usize::from(identity.book)).ok_or(Error::DamagedSave)?)?;
            identity.payload = restored.payloads.len() as u32;
            restored.payloads.push(Some(payload));
            let book = &mut fleet.books[identity.book];
            book.users += 1;
            let figures = [bullet.speed, bullet.age, bullet.distance, bullet.straight, bullet.power];
            let sound = usize::from(identity.round) < book.rounds.len()
                && identity.fired_at.is_finite()
                && bullet.origin.is_finite()
                && bullet.direction.is_normalized()
                && figures.iter().all(|figure| figure.is_finite());
            if !sound {
                return Err(Error::DamagedSave);
            }
            match projectile {
                Projectile::Flying(bullet, passed) => {
                    let passed = fleet.passed.add(&passed);
                    fleet.bullets.add(Bullet { passed, ..bullet });
                }
                Projectile::Lodged(lodged) => fleet.lodged.push(lodged),
                Projectile::Removed(bullet) => fleet.removed.push(bullet),
            }
        }
        Ok(restored)
    }
}
