//! Serde's way into lists, maps, structs and enums.

use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::{Reader, Stop};
use crate::{
    Names,
    file::tree::{Entry, Item, Node, Span},
    name::closest,
};

pub(super) fn read_fields<'de, V: Visitor<'de>>(
    fields: &Names<Entry>,
    known: &[&str],
    visitor: V,
) -> Result<V::Value, Stop> {
    let unknown = fields
        .iter()
        .enumerate()
        .find(|(_, (name, entry))| !known.contains(&name.as_str()) && !entry.value.is_invalid());
    if let Some((position, (name, entry))) = unknown {
        let mut stop = Stop::unknown("field", name, known).at(entry.key).inside(position);
        stop.0.rename =
            closest(name, known.iter().copied()).filter(|meant| !fields.contains_key(*meant)).map(str::to_owned);
        return Err(stop);
    }
    visitor.visit_map(Entries::of(fields)).map_err(|mut stop| {
        stop.0.echo |= stop.0.missing_field.take().is_some_and(|field| fields.contains_key(field));
        stop
    })
}

pub(super) struct Items<'a>(pub std::iter::Enumerate<std::slice::Iter<'a, Node>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Stop;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Stop> {
        let next = self.0.find(|(_, item)| !item.is_invalid());
        next.map(|(position, item)| Reader(item).read(seed, position)).transpose()
    }
}

pub(super) struct Entries<'a> {
    entries: &'a Names<Entry>,
    next: usize,
}

impl<'a> Entries<'a> {
    pub fn of(entries: &'a Names<Entry>) -> Self {
        Self { entries, next: 0 }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Stop;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Stop> {
        while let Some((key, entry)) = self.entries.get_index(self.next) {
            self.next += 1;
            if !entry.value.is_invalid() {
                let key = seed.deserialize(key.as_str().into_deserializer());
                return key.map(Some).map_err(|stop: Stop| stop.at(entry.key).inside(self.next - 1));
            }
        }
        Ok(None)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Stop> {
        Reader(&self.entries[self.next - 1].value).read(seed, self.next - 1)
    }
}

pub(super) struct Variant<'a> {
    pub tag: &'a str,
    pub body: Reader<'a>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self), Stop> {
        let span = self.body.0.span;
        let tag = seed.deserialize(self.tag.into_deserializer());
        Ok((tag.map_err(|stop: Stop| stop.at(Span { end: span.start + self.tag.len(), ..span }))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        de::Deserialize::deserialize(self.body)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Stop> {
        match &self.body.0.item {
            Item::List { items, .. } if items.len() == 1 && items[0].is_invalid() => Err(Stop::echo()),
            Item::List { items, .. } if items.len() == 1 => Reader(&items[0]).read(seed, 0),
            // `Tag(field: a)` stands for `Tag((field: a))`, and `Tag` for `Tag(())`.
            Item::Word(_) => {
                let item = Item::Struct { tag: None, fields: Box::default() };
                seed.deserialize(Reader(&Node { item, span: self.body.0.span }))
            }
            _ => seed.deserialize(self.body),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        de::Deserializer::deserialize_tuple(self.body, length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: &'static [&'static str], visitor: V) -> Result<V::Value, Stop> {
        match self.body.0.item {
            Item::Word(_) => read_fields(&Names::new(), known, visitor),
            _ => de::Deserializer::deserialize_struct(self.body, "", known, visitor),
        }
    }
}
