//! Names to ids, and ids to what they stand for. Names match in any letter case.

use std::ops::Index;

use super::NO_ZONE;
use crate::{
    Actor, Ammo, AmmoId, Binding, BodyPart, Error, Injury, InjuryId, InputId, InputInfo, Kind, Material, MaterialId,
    MissId, Names, Outcome, RuleSet, Setting, UnknownName, ValueId, Weapon, ZoneId, name::find, sheet::HIT,
};

/// A named value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ValueInfo<'a> {
    /// Its name.
    pub name: &'a str,
    /// What it means.
    pub doc: &'a str,
    /// Its type.
    pub kind: &'a Kind,
    /// Whether it depends on a roll, and so has no one figure before the attack is resolved.
    pub rolled: bool,
}

impl RuleSet {
    /// Binds the name of an input or a parameter.
    pub fn input(&self, name: &str) -> Result<InputId, UnknownName> {
        find("input", &self.compiled().slots, name).map(|(index, _)| self.input_at(index))
    }

    /// As [`input`](Self::input), for one that the rules may well lack: it spends no time on a suggestion.
    pub fn optional_input(&self, name: &str) -> Option<InputId> {
        self.compiled().slots.get_index_of(&*crate::fold(name)).map(|index| self.input_at(index))
    }

    /// Every input, then every parameter, then every pin.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = (InputId, &InputInfo)> {
        self.compiled().slots.values().enumerate().map(|(index, info)| (self.input_at(index), info))
    }

    /// What an input is.
    #[inline]
    pub fn input_info(&self, input: InputId) -> Result<&InputInfo, Error> {
        match self.compiled().slots.get_index(input.index()) {
            Some((_, info)) if input.tag == self.0.tag => Ok(info),
            _ => Err(Error::ForeignId),
        }
    }

    /// Checks a setting once, so that applying it is quick and cannot fail.
    pub fn bind(&self, name: &str, setting: impl Into<Setting>) -> Result<Binding, Error> {
        self.bind_input(self.input(name)?, setting)
    }

    /// As [`bind`](Self::bind), for an input that is already bound.
    #[inline(always)]
    pub fn bind_input(&self, input: InputId, setting: impl Into<Setting>) -> Result<Binding, Error> {
        let info = self.input_info(input)?;
        let number = match setting.into() {
            Setting::Number(number) if matches!(info.kind, Kind::Number) && info.allowed.contains(number) => number,
            setting => info.encode(&setting)?,
        };
        Ok(Binding { input, number })
    }

    /// Binds the name of a value.
    pub fn value(&self, name: &str) -> Result<ValueId, UnknownName> {
        find("value", &self.compiled().values, name).map(|(index, _)| self.value_at(index))
    }

    /// As [`value`](Self::value), for one that the rules may well lack: it spends no time on a suggestion.
    pub fn optional_value(&self, name: &str) -> Option<ValueId> {
        self.compiled().values.get_index_of(&*crate::fold(name)).map(|index| self.value_at(index))
    }

    /// Every value, in file order.
    pub fn values(&self) -> impl ExactSizeIterator<Item = (ValueId, ValueInfo<'_>)> {
        let both = self.compiled().values.iter().zip(self.definition().values.values());
        both.enumerate().map(|(index, ((name, compiled), value))| {
            let formula = &compiled.formula;
            (
                self.value_at(index),
                ValueInfo { name, doc: value.doc(), kind: &formula.kind, rolled: formula.rolls != 0 },
            )
        })
    }

    /// Finds a kind of ammunition.
    pub fn ammo(&self, name: &str) -> Result<(AmmoId, &Ammo), UnknownName> {
        find("ammo", &self.definition().ammo, name).map(|(index, ammo)| (AmmoId::from_index(index), ammo))
    }

    /// Finds a material.
    pub fn material(&self, name: &str) -> Result<(MaterialId, &Material), UnknownName> {
        find("material", &self.definition().materials, name)
            .map(|(index, material)| (MaterialId::from_index(index), material))
    }

    /// Finds a hit zone.
    pub fn zone(&self, name: &str) -> Result<ZoneId, UnknownName> {
        find("zone", &self.definition().zones, name).map(|(index, _)| ZoneId::from_index(index))
    }

    /// Finds an injury.
    pub fn injury(&self, name: &str) -> Result<(InjuryId, &Injury), UnknownName> {
        find("injury", &self.definition().injuries, name).map(|(index, injury)| (InjuryId::from_index(index), injury))
    }

    /// Finds a weapon template.
    pub fn weapon(&self, name: &str) -> Result<&Weapon, UnknownName> {
        find("weapon", &self.definition().weapons, name).map(|(_, weapon)| weapon)
    }

    /// Finds an actor template.
    pub fn actor(&self, name: &str) -> Result<&Actor, UnknownName> {
        find("actor", &self.definition().actors, name).map(|(_, actor)| actor)
    }

    /// Finds a set of hitboxes.
    pub fn body(&self, name: &str) -> Result<&[BodyPart], UnknownName> {
        find("body", &self.definition().bodies, name).map(|(_, parts)| parts.as_slice())
    }

    /// What a hit in `zone` multiplies the damage of `ammo` by.
    pub fn zone_multiplier(&self, ammo: AmmoId, zone: ZoneId) -> f64 {
        self.definition().zone_multiplier(ammo.index(), zone.index())
    }

    /// The name of some ammunition.
    pub fn ammo_name(&self, ammo: AmmoId) -> &str {
        name_at(&self.definition().ammo, ammo.index())
    }

    /// The name of a material.
    pub fn material_name(&self, material: MaterialId) -> &str {
        name_at(&self.definition().materials, material.index())
    }

    /// The name of a hit zone.
    pub fn zone_name(&self, zone: ZoneId) -> &str {
        name_at(&self.definition().zones, zone.index())
    }

    /// The name of an injury.
    pub fn injury_name(&self, injury: InjuryId) -> &str {
        name_at(&self.definition().injuries, injury.index())
    }

    /// The name of a way to miss.
    pub fn miss_name(&self, miss: MissId) -> &str {
        name_at(&self.definition().misses, miss.index())
    }

    /// `"hit"`, or the name of the way in which the attack missed.
    pub fn outcome_name(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Hit => HIT,
            Outcome::Miss(miss) => self.miss_name(miss),
        }
    }

    #[inline]
    pub(crate) fn tag(&self) -> u32 {
        self.0.tag
    }

    fn input_at(&self, index: usize) -> InputId {
        InputId { index: index as u32, tag: self.0.tag }
    }

    fn value_at(&self, index: usize) -> ValueId {
        ValueId { index: index as u32, tag: self.0.tag }
    }
}

fn name_at<T>(names: &Names<T>, index: usize) -> &str {
    names.get_index(index).map_or(NO_ZONE, |(name, _)| name)
}

macro_rules! index_by {
    ($($id:ty => $section:ident: $entry:ty,)*) => {$(
        /// Like a slice, it panics on an id from a rule set that has more entries.
        impl Index<$id> for RuleSet {
            type Output = $entry;

            #[inline]
            fn index(&self, id: $id) -> &$entry {
                &self.definition().$section[id.index()]
            }
        }
    )*};
}

index_by! {
    AmmoId => ammo: Ammo,
    MaterialId => materials: Material,
    InjuryId => injuries: Injury,
}
