//! Writing a draft to disk.

use std::{fs, path::PathBuf};

use hitroll::{
    RuleSet,
    edit::{Draft, SaveError},
    path,
};
use tempfile::TempDir;

const FILE: &str = "// Été 🎯\r\n(\r\n\textends: \"hunt\",\r\n\tzones: {\"head\": 2}, // ours\r\n)";

/// A file of these bytes, and a draft of it with the head at 3.
fn edited(bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf, Draft) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rules.ron");
    fs::write(&file, bytes).unwrap();
    let mut draft = Draft::new(RuleSet::load(&file).unwrap()).unwrap();
    draft.set(&path!["zones", "head"], 3.0).unwrap();
    (folder, file, draft)
}

#[test]
fn one_value_differs_and_the_encoding_survives() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let (folder, file, mut draft) = edited(encode(FILE));
        draft.save(&file).unwrap();
        assert_eq!(fs::read(&file).unwrap(), encode(&FILE.replace('2', "3")));
        assert_eq!((draft.changes().count(), fs::read_dir(&folder).unwrap().count()), (0, 1));
    }
}

#[test]
fn a_newer_file_is_never_overwritten_and_no_edit_is_lost() {
    let (folder, file, mut draft) = edited(FILE);
    let newer = FILE.replace("ours", "mine");
    fs::write(&file, &newer).unwrap();
    assert!(matches!(draft.save(&file), Err(SaveError::Changed(_))));
    assert_eq!((fs::read_to_string(&file).unwrap(), fs::read_dir(&folder).unwrap().count()), (newer.clone(), 1));

    assert_eq!(draft.rebase(RuleSet::load(&file).unwrap()).unwrap(), []);
    draft.save(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), newer.replace('2', "3"));
}

#[test]
fn undo_goes_back_past_a_save() {
    let (_folder, file, mut draft) = edited(FILE);
    draft.set(&path!["ammo", "long", "fuse"], 1.0).unwrap();
    draft.save(&file).unwrap();
    draft.rebase(RuleSet::load(&file).unwrap()).unwrap();
    draft.undo().unwrap();
    draft.undo().unwrap();
    assert_eq!(draft.changes().count(), 2);
    draft.save(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), FILE);
}

#[test]
fn a_read_only_or_missing_file_is_refused() {
    let (_folder, file, mut draft) = edited(FILE);
    let writable = fs::metadata(&file).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&file, read_only).unwrap();
    assert!(matches!(draft.save(&file), Err(SaveError::ReadOnly(_))));
    fs::set_permissions(&file, writable).unwrap();
    fs::remove_file(&file).unwrap();
    assert!(draft.save(&file).unwrap_err().to_string().contains("rules.ron"));
    assert_eq!(draft.changes().count(), 1);
}

#[test]
fn saving_as_makes_a_new_file_and_never_replaces_one() {
    let (folder, file, mut draft) = edited(FILE);
    assert!(matches!(draft.save_as(&file), Err(SaveError::Exists(_))));
    assert_eq!(fs::read_to_string(&file).unwrap(), FILE);
    let new = folder.path().join("more/mine.ron");
    draft.save_as(&new).unwrap();
    assert_eq!(RuleSet::load(&new).unwrap().definition().zones["head"], 3.0);
}

#[test]
fn an_override_goes_in_the_file_itself_and_not_in_the_one_that_it_extends() {
    let (folder, base, _) = edited(FILE);
    let file = folder.path().join("hard.ron");
    fs::write(&file, "(extends: \"rules.ron\")").unwrap();
    let mut draft = Draft::new(RuleSet::load(&file).unwrap()).unwrap();
    draft.set(&path!["zones", "head"], 4.0).unwrap();
    draft.save(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "(extends: \"rules.ron\", zones: {\"head\": 4})");
    assert_eq!(fs::read_to_string(&base).unwrap(), FILE);
}

/// A reader that has the old file open still sees all of it, so it was replaced and not rewritten.
#[cfg(unix)]
#[test]
fn the_file_is_replaced_in_one_step_behind_its_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, file, mut draft) = edited(FILE);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    let link = folder.path().join("link.ron");
    symlink(&file, &link).unwrap();
    let reader = fs::File::open(&file).unwrap();
    draft.save(&link).unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), FILE);
    assert_eq!(fs::read_to_string(&file).unwrap(), FILE.replace('2', "3"));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
