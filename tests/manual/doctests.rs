//! Compiles and runs the Rust in the manual.

#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $file))]
        mod $name {}
    )*};
}

#[cfg(doctest)]
pages! {
    readme: "README.md",
    ballistics: "docs/ballistics.md",
    integration: "docs/integration.md",
    levels: "docs/levels.md",
    panel: "docs/panel.md",
    without_bevy: "docs/without-bevy.md",
}
