//! One item of the tree as a serde deserializer.

use serde::de::{self, DeserializeSeed, Visitor};

use super::{
    Stop,
    access::{Entries, Items, Variant, read_fields},
};
use crate::{
    file::tree::{Item, Node},
    name::closest,
};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Node);

impl Reader<'_> {
    fn expected(self, what: &str) -> Stop {
        let help = match &self.0.item {
            Item::Word(word) | Item::List { tag: Some(word), .. } => {
                match closest(word, ["true", "false", "None", "Some", "Remove"]) {
                    Some(known) if known != word => Some(format!("did you mean `{known}`?")),
                    _ => what.contains("quotes").then(|| format!("put it in quotes: \"{word}\"")),
                }
            }
            Item::Text(text) if text.trim().parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                Some("remove the quotes".into())
            }
            Item::Text(text) if text.replace(',', ".").parse::<f64>().is_ok() => {
                Some("remove the quotes, and write a decimal with a point".into())
            }
            _ => None,
        };
        Stop::new(format!("expected {what}, found {}", self.0.describe()), help).at(self.0.span)
    }

    fn whole<T: TryFrom<i64>>(self, range: impl FnOnce() -> String) -> Result<T, Stop> {
        // Past this, an `f64` has already rounded the digits.
        const EXACT: f64 = (1u64 << 53) as f64;
        match self.0.item {
            Item::Number(number) if number.fract() == 0.0 && number.abs() < EXACT => {
                T::try_from(number as i64).map_err(|_| self.expected(&range()))
            }
            Item::Number(number) if number.fract() == 0.0 => Err(self.expected("a whole number of at most 15 digits")),
            _ => Err(self.expected("a whole number")),
        }
    }

    pub fn read<'de, T: DeserializeSeed<'de>>(self, seed: T, position: usize) -> Result<T::Value, Stop> {
        seed.deserialize(self).map_err(|stop| stop.at(self.0.span).inside(position))
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $number:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            visitor.$visit(self.whole(|| format!("a whole number from {} to {}", <$number>::MIN, <$number>::MAX))?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Stop;

    whole_numbers! {
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64,
    }

    serde::forward_to_deserialize_any! { char bytes byte_buf identifier }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let wanted = (&visitor as &dyn de::Expected).to_string();
        let read = match &self.0.item {
            Item::None => visitor.visit_none(),
            Item::Flag(flag) => visitor.visit_bool(*flag),
            Item::Number(number) => visitor.visit_f64(*number),
            Item::Text(text) => visitor.visit_str(text),
            Item::List { tag: None, items } => visitor.visit_seq(Items(items.iter().enumerate())),
            Item::Map(entries) | Item::Struct { tag: None, fields: entries } => visitor.visit_map(Entries::of(entries)),
            _ => return Err(self.expected(&wanted)),
        };
        // The visitor's own refusal speaks of maps and sequences.
        read.map_err(|stop: Stop| match stop.0.span {
            None if stop.0.message.starts_with("expected ") => self.expected(&wanted),
            _ => stop,
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.0.item {
            Item::Flag(flag) => visitor.visit_bool(flag),
            _ => Err(self.expected("true or false")),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.0.item {
            Item::Number(number) if (number as f32).is_infinite() => Err(self.expected("a number below 3e38")),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.0.item {
            Item::Number(number) => visitor.visit_f64(number),
            _ => Err(self.expected("a number")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::Text(text) => visitor.visit_str(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.0.item {
            Item::None => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::Word(_) => visitor.visit_unit(),
            Item::Struct { fields, .. } if fields.is_empty() => visitor.visit_unit(),
            _ => Err(self.expected("a word with nothing in brackets")),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::List { tag: None, items } => visitor.visit_seq(Items(items.iter().enumerate())),
            _ => Err(self.expected("a list in [ ]")),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Stop> {
        let Item::List { items, .. } = &self.0.item else {
            return Err(self.expected(&format!("{length} items in ( )")));
        };
        if items.iter().any(Node::is_invalid) {
            return Err(Stop::echo());
        }
        if items.len() != length {
            let help =
                (items.len() > length).then(|| "a decimal comma makes two numbers of one: write 0.8, not 0,8".into());
            return Err(Stop::new(format!("expected {length} items, found {}", items.len()), help));
        }
        visitor.visit_seq(Items(items.iter().enumerate()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::Map(entries) => visitor.visit_map(Entries::of(entries)),
            _ => Err(self.expected("entries in { }, as in {\"name\": ...}")),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        known: &[&'static str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::Struct { fields, .. } => read_fields(fields, known, visitor),
            _ => Err(self.expected(&format!("fields in ( ), as in ({}: ...)", known.first().unwrap_or(&"name")))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: &[&'static str], visitor: V) -> Result<V::Value, Stop> {
        match &self.0.item {
            Item::Word(tag) | Item::List { tag: Some(tag), .. } | Item::Struct { tag: Some(tag), .. } => {
                visitor.visit_enum(Variant { tag, body: self })
            }
            _ => Err(self.expected(&crate::name::listed(known.iter().copied()))),
        }
    }
}
