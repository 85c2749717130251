//! What formulas come to.

use hitroll::{Curve, Error};

use crate::{rules, sheet};

fn evaluate(formula: &str) -> Result<f64, Error> {
    let text = format!(
        r#"(
        inputs: {{"zero": Number, "two": Number(default: 2), "fire": Choice(options: ["hot", "Cold"], default: "cold")}},
        tables: {{"heat": {{"hot": 9, "cold": 1}}, "chart": {{"hot": {{"hot": 1, "cold": 2}}, "cold": {{"hot": 3, "cold": 4}}}}}},
        curves: {{"ramp": [(10, 1), (20, 3), (40, 0)]}},
        values: {{"x": "{formula}"}},
    )"#
    );
    rules(&text).sheet().get_named("x")
}

#[track_caller]
fn check(cases: &[(&str, f64)]) {
    for &(formula, expected) in cases {
        assert_eq!(evaluate(formula), Ok(expected), "{formula}");
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    check(&[
        ("1 + two * 3", 7.0),
        ("(1 + two) * 3", 9.0),
        ("10 - two - 3", 5.0),
        ("12 / two / 3", 2.0),
        ("-two ^ 2", -4.0),
        ("two ^ 3 ^ 2", 512.0),
        ("two ^ -1", 0.5),
        ("two ^ -1 * 4", 2.0),
        ("1 - -two", 3.0),
        ("1e3 + .5 + 1_000", 2000.5),
        ("not two > 3 and two > 1", 1.0),
        ("true or true and false", 1.0),
        ("two = 2 and two <> 3", 1.0),
        ("two >= 2 and two <= 2 and not two != 2", 1.0),
    ]);
}

#[test]
fn arithmetic_is_done_in_the_order_written() {
    check(&[("0.1 + 0.2 * two / 2 + 0.3", 0.1 + 0.2 + 0.3), ("0.1 + (0.2 * two / 2 + 0.3)", 0.1 + (0.2 + 0.3))]);
    // A fused multiply-add would leave 5.55e-17.
    check(&[("0.1 * (two * 5) - 1", 0.0)]);
}

#[test]
fn functions_and_conditions() {
    check(&[
        ("min(3, two, 5) + MAX(3, two)", 5.0),
        ("clamp(two, 3, 5) + clamp(9, two, 5)", 8.0),
        ("floor(-0.5 * two / 2)", -1.0),
        ("ceil(two / 8)", 1.0),
        ("round(5 / two)", 3.0),
        ("round(-5 / two)", -3.0),
        ("abs(-two) + sqrt(8 * two)", 6.0),
        ("mod(-1, two + 1)", 2.0),
        ("exp(zero) + ln(two - 1)", 1.0),
        ("if two > 5 then 1 else if two > 1 then 2 else 3", 2.0),
        ("IF(two > 1, 10, 20) + 1", 11.0),
        ("if (two > 1) then 10 else 20 + 1", 10.0),
        ("if two > 5 then 1 else if(true, 2, 3) + 1", 3.0),
    ]);
}

#[test]
fn a_curve_of_any_length_joins_its_points_and_is_flat_beyond_them() {
    for last in 0..12 {
        let curve = Curve { points: (0..=last).map(|x| (f64::from(x), f64::from(x * x))).collect() };
        for x in 0..last {
            let x = f64::from(x);
            assert_eq!([curve.at(x), curve.at(x + 0.5)], [x * x, x * x + x + 0.5], "{last}");
        }
        let end = f64::from(last * last);
        assert_eq!([f64::NEG_INFINITY, -1.0, last.into(), f64::INFINITY].map(|x| curve.at(x)), [0.0, 0.0, end, end]);
        assert!(curve.at(f64::NAN).is_nan());
    }
}

#[test]
fn choices_tables_and_curves() {
    check(&[
        ("fire == 'COLD'", 1.0),
        ("'hot' == fire", 0.0),
        ("heat[fire] + heat['hot']", 10.0),
        ("chart[fire, 'hot']", 3.0),
        ("chart[fire, fire]", 4.0),
        ("heat[if two > 1 then 'hot' else fire]", 9.0),
        ("heat[if two > 5 then 'hot' else fire]", 1.0),
        ("ramp(zero)", 1.0),
        ("ramp(15)", 2.0),
        ("ramp(10 * two)", 3.0),
        ("ramp(30)", 1.5),
        ("ramp(99)", 0.0),
    ]);
}

#[test]
fn a_failure_cannot_hide_inside_a_formula() {
    for formula in [
        "1 / zero",
        "zero / zero",
        "min(1 / zero, 95)",
        "min(95, 1 / zero)",
        "max(sqrt(-two), 0)",
        "max(0, sqrt(-two))",
        "1 / (1 / zero)",
        "clamp(1 / zero, 0, 95)",
        "clamp(1, two, 0)",
        "if 1 / zero > 0 then 1 else 0",
        "(1 / zero) ^ 0",
        "1 ^ sqrt(-two)",
        "zero ^ -1",
        "ln(zero)",
        "mod(1, zero)",
        "ramp(1 / zero)",
        "1e308 * two",
        "(-two) ^ 0.5",
        "heat[if 1 / zero > 0 then 'hot' else 'cold']",
        "not 1 / zero == 1",
        "1 / 0",
    ] {
        assert!(matches!(evaluate(formula), Err(Error::NotFinite { .. })), "{formula}");
    }
}

#[test]
fn a_branch_not_taken_is_not_an_error() {
    check(&[
        ("if zero > 0 then 1 / zero else 7", 7.0),
        ("zero > 0 and 1 / zero > 1", 0.0),
        ("zero == 0 or 1 / zero > 1", 1.0),
    ]);
    let guarded = rules(r#"(inputs: {"n": Number}, values: {"ratio": "1 / n", "x": "if n > 0 then ratio else 7"})"#);
    let names: Vec<_> = guarded.sheet().explain().unwrap().values.into_iter().map(|value| value.name).collect();
    assert_eq!(names, ["x"]);
}

#[test]
fn a_failure_names_the_formula_at_fault_and_its_inputs() {
    let rules = rules(
        r#"(
        inputs: {"skill": Number, "armor": Number},
        values: {"chance": "2 * total", "total": Sum(terms: {"base": 5, "ratio": "skill / armor"}, max: 95)},
    )"#,
    );
    let mut sheet = sheet(&rules, "skill=3");
    let expected = "`total: ratio` is not a finite number: skill / armor, with skill = 3, armor = 0";
    assert_eq!(sheet.get_named("chance").unwrap_err().to_string(), expected);
    assert_eq!(sheet.explain().unwrap_err().to_string(), expected);
    sheet.set_named("armor", 3).unwrap();
    assert_eq!(sheet.get_named("chance"), Ok(12.0));
}
