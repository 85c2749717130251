//! The hash by which two machines tell that they have the same rules.

use crate::{
    file::tree::{Item, Node},
    name::{StableHash, fold},
};

/// Fields that do not affect play.
pub(crate) const DESCRIPTIVE: &[&str] = &["doc", "examples", "assertions"];

pub(super) fn of(root: &Node) -> u64 {
    let mut hash = StableHash::new();
    write(root, &mut hash);
    // FNV's low bits are weak, and ids are tagged with them.
    rand_philox::splitmix64(hash.0)
}

fn write(node: &Node, hash: &mut StableHash) {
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
            items.iter().for_each(|item| write(item, hash));
        }
        Item::Map(entries) => {
            for (name, entry) in entries.iter() {
                hash.write(name.as_bytes());
                hash.write(END);
                write(&entry.value, hash);
            }
        }
        Item::Struct { tag, fields } => {
            hash.write(tag.as_deref().unwrap_or("").as_bytes());
            let mut fields: Vec<_> = fields.iter().filter(|(name, _)| !DESCRIPTIVE.contains(&name.as_str())).collect();
            fields.sort_by_key(|&(name, _)| name);
            for (name, entry) in fields {
                hash.write(name.as_bytes());
                write(&entry.value, hash);
            }
        }
    }
    hash.write(END);
}
