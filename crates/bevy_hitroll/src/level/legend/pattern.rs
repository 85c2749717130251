//! Finds the entry that a name in a scene comes under.

use hitroll::Names;

/// An exact name wins, then the name without Blender's `.001`, then the longest pattern with a `*`.
pub(super) fn best_match<'a, T>(entries: &'a Names<T>, name: &str) -> Option<&'a T> {
    let name = hitroll::fold(name);
    let stem = stem(&name);
    entries.get(&*name).or_else(|| entries.get(stem)).or_else(|| {
        let fitting = entries.iter().filter(|(pattern, _)| fits(pattern, &name) || fits(pattern, stem));
        fitting.min_by_key(|(pattern, _)| std::cmp::Reverse(pattern.len())).map(|(_, entry)| entry)
    })
}

/// Whether an entry's key covers a name in lower case, even if another key covers it better.
pub(super) fn covers(key: &str, name: &str) -> bool {
    [name, stem(name)].into_iter().any(|name| key == name || fits(key, name))
}

pub(super) fn stem(name: &str) -> &str {
    let is_number = |suffix: &str| suffix.len() >= 3 && suffix.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, suffix)| is_number(suffix)).map_or(name, |(stem, _)| stem)
}

fn fits(pattern: &str, name: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (Some(first), Some(last)) = (pieces.next(), pieces.next_back()) else { return false };
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, name) in [("*", ""), ("wall*", "wall"), ("*_head", "rig:left_head"), ("a*b*c", "a-c-b-c")] {
            assert!(fits(pattern, name), "{pattern} should fit {name}");
        }
        for (pattern, name) in [("wall*", "drywall"), ("ab*ba", "aba"), ("a*b*c*d", "a-c-b-d")] {
            assert!(!fits(pattern, name), "{pattern} should not fit {name}");
        }
    }
}
