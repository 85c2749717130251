//! The manual against the product.

mod formats;

use std::path::Path;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A page's text, with the line ends that it has on Unix.
fn read(page: impl AsRef<Path>) -> String {
    std::fs::read_to_string(root().join(page)).unwrap().replace("\r\n", "\n")
}
