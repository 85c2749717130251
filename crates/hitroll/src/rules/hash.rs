//! The hash by which two machines tell that they have the same rules.

use crate::{
    Definition,
    file::tree::{Item, Node},
    name::{StableHash, fold},
};

/// Fields that do not affect play.
pub(crate) const DESCRIPTIVE: &[&str] = &["doc", "examples", "assertions"];

/// The hash of a merged tree but for its parameters' values, which can change without it.
pub(super) fn of_shape(root: &Node) -> StableHash {
    let mut hash = StableHash::new();
    write(root, None, &mut hash);
    hash
}

pub(super) fn of(mut shape: StableHash, definition: &Definition) -> u64 {
    definition.parameters.values().for_each(|parameter| shape.write(&(parameter.value + 0.0).to_le_bytes()));
    // FNV's low bits are weak, and ids are tagged with them.
    rand_philox::splitmix64(shape.0)
}

/// `left_out` is a field to skip in the nearest structs.
fn write(node: &Node, left_out: Option<&str>, hash: &mut StableHash) {
    // No UTF-8 text holds this byte.
    const END: &[u8] = &[0xff];
    match &node.item {
        Item::None | Item::Invalid => {}
        Item::Flag(flag) => hash.write(&[u8::from(*flag)]),
        Item::Number(number) => hash.write(&(number + 0.0).to_le_bytes()),
        Item::Text(text) | Item::Word(text) => {
            fold(text).split_whitespace().for_each(|word| hash.write(word.as_bytes()))
        }
        Item::List { tag, items } => {
            hash.write(tag.as_deref().unwrap_or("[").as_bytes());
            items.iter().for_each(|item| write(item, None, hash));
        }
        Item::Map(entries) => {
            for (name, entry) in entries.iter() {
                hash.write(name.as_bytes());
                hash.write(END);
                write(&entry.value, left_out, hash);
            }
        }
        Item::Struct { tag, fields } => {
            hash.write(tag.as_deref().unwrap_or("").as_bytes());
            let counts = |name: &str| !DESCRIPTIVE.contains(&name) && left_out != Some(name);
            let mut fields: Vec<_> = fields.iter().filter(|(name, _)| counts(name)).collect();
            fields.sort_by_key(|&(name, _)| name);
            for (name, entry) in fields {
                hash.write(name.as_bytes());
                write(&entry.value, (name == "parameters").then_some("value"), hash);
            }
        }
    }
    hash.write(END);
}
