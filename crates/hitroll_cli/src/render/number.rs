//! Numbers as people read them.

/// At most three decimals, or three digits if it is small, with no trailing zeros.
pub fn short(number: f64) -> String {
    let size = number.abs();
    if size >= 1e15 || (size > 0.0 && size < 1e-6) {
        return format!("{number:.2e}");
    }
    decimals(number, if size > 0.0 && size < 0.1 { (2.0 - size.log10().floor()) as usize } else { 3 })
}

/// At most this many decimals, with no trailing zeros.
pub fn decimals(number: f64, most: usize) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return (number as i64).to_string();
    }
    let fixed = format!("{number:.most$}");
    match if most > 0 { fixed.trim_end_matches('0').trim_end_matches('.') } else { &fixed } {
        "-0" => "0".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

/// With a sign, unless it is 0.
pub fn signed(number: f64) -> String {
    if number > 0.0 { format!("+{}", short(number)) } else { short(number) }
}

/// A percentage, which shows as 0% or 100% only if it is.
pub fn percent(percent: f64) -> String {
    match decimals(percent, 2).as_str() {
        "0" if percent > 1e-12 => "<0.01%".to_owned(),
        "100" if percent < 100.0 - 1e-10 => ">99.99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

/// Twelve digits, which drops what rounding has added, as in 0.30000000000000004.
pub fn precise(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return decimals(number, 0);
    }
    let rounded: f64 = format!("{number:.11e}").parse().unwrap_or(number);
    if (1e-9..1e15).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}

/// `1 example`, `2 examples`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
