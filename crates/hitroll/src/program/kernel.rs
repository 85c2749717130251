//! The arithmetic of each operation, written once for every [form](super::code) in which it runs.
//!
//! Both branches of a condition are worked out, and the one not taken is dropped. So a failure has
//! to travel as NaN until someone reads it, and no operation may turn NaN back into a number.

use super::{Lookups, code::Code};

/// One operation on up to three numbers.
pub(crate) trait Kernel {
    fn apply(a: f64, b: f64, c: f64, lookups: &Lookups) -> f64;
}

/// NaN if `x` is not finite, and otherwise 0. Adding it passes a failure on without a branch.
#[inline(always)]
#[allow(clippy::eq_op, reason = "the difference is the point")]
fn failure(x: f64) -> f64 {
    x - x
}

/// `a` or `b`, picked as integers: between floats the compiler would branch, on a condition that is hard to predict.
#[inline(always)]
fn pick(condition: bool, a: f64, b: f64) -> f64 {
    f64::from_bits(std::hint::select_unpredictable(condition, a.to_bits(), b.to_bits()))
}

macro_rules! kernels {
    ($($name:ident($a:pat, $b:pat, $c:pat, $lookups:pat) = $body:expr;)*) => {$(
        pub(crate) struct $name;

        impl Kernel for $name {
            #[inline(always)]
            fn apply($a: f64, $b: f64, $c: f64, $lookups: &Lookups) -> f64 {
                $body
            }
        }
    )*};
}

kernels! {
    Same(a, _, _, _) = a;
    Add(a, b, _, _) = a + b;
    Subtract(a, b, _, _) = a - b;
    Multiply(a, b, _, _) = a * b;
    // These three need a `b` that cannot fail, and for `Divide` is not 0. The next three take any.
    Divide(a, b, _, _) = a / b;
    Min(a, b, _, _) = if b < a { b } else { a };
    Max(a, b, _, _) = if b > a { b } else { a };
    // An infinity would pass for a number in `min(1 / 0, 95)`.
    CheckedDivide(a, b, _, _) = { let quotient = a / b; quotient + failure(quotient) };
    CheckedMin(a, b, _, l) = Min::apply(a, b, 0.0, l) + failure(b);
    CheckedMax(a, b, _, l) = Max::apply(a, b, 0.0, l) + failure(b);
    Clamp(x, min, max, l) = Min::apply(Max::apply(x, min, 0.0, l), max, 0.0, l) + pick(min <= max, 0.0, f64::NAN);
    Power(a, b, _, _) = { let power = libm::pow(a, b); power + failure(power) + failure(a) + failure(b) };
    Modulo(a, b, _, _) = a - b * (a / b).floor();
    Floor(a, _, _, _) = a.floor();
    Ceil(a, _, _, _) = a.ceil();
    Round(a, _, _, _) = a.round();
    Abs(a, _, _, _) = a.abs();
    Sqrt(a, _, _, _) = a.sqrt();
    Exp(a, _, _, _) = libm::exp(a);
    Ln(a, _, _, _) = { let logarithm = libm::log(a); logarithm + failure(logarithm) };
    Equal(a, b, _, _) = f64::from(a == b) + failure(a) + failure(b);
    NotEqual(a, b, _, _) = f64::from(a != b) + failure(a) + failure(b);
    Less(a, b, _, _) = f64::from(a < b) + failure(a) + failure(b);
    LessOrEqual(a, b, _, _) = f64::from(a <= b) + failure(a) + failure(b);
    Select(flag, a, b, _) = pick(flag != 0.0, a, b) + failure(flag);
    Cell(at, first, _, l) = l.cells.get((first + at) as u32 as usize).map_or(f64::NAN, |cell| cell + failure(at));
    OnCurve(at, x, _, l) = l.curves.get(at as u32 as usize).map_or(f64::NAN, |curve| curve.at(x) + failure(at));
}

/// `Outer(Inner(a, b), c)`, as one operation.
struct InnerFirst<Outer, Inner>(Outer, Inner);

impl<Outer: Kernel, Inner: Kernel> Kernel for InnerFirst<Outer, Inner> {
    #[inline(always)]
    fn apply(a: f64, b: f64, c: f64, lookups: &Lookups) -> f64 {
        Outer::apply(Inner::apply(a, b, 0.0, lookups), c, 0.0, lookups)
    }
}

/// `Outer(c, Inner(a, b))`, as one operation.
struct InnerSecond<Outer, Inner>(Outer, Inner);

impl<Outer: Kernel, Inner: Kernel> Kernel for InnerSecond<Outer, Inner> {
    #[inline(always)]
    fn apply(a: f64, b: f64, c: f64, lookups: &Lookups) -> f64 {
        Outer::apply(c, Inner::apply(a, b, 0.0, lookups), 0.0, lookups)
    }
}

/// The operations that most of a formula consists of. Two in a row run as one, each rounded as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// Evaluates `$body` with `$kernel` as the type that `$arithmetic` stands for.
macro_rules! with_kernel {
    ($arithmetic:expr, $kernel:ident => $body:expr) => {
        with_kernel!($arithmetic, $kernel => $body, Add Subtract Multiply Divide Min Max)
    };
    ($arithmetic:expr, $kernel:ident => $body:expr, $($name:ident)*) => {
        match $arithmetic {$(
            Arithmetic::$name => {
                type $kernel = $name;
                $body
            }
        )*}
    };
}

impl Arithmetic {
    pub fn code(self) -> Code {
        with_kernel!(self, K => Code::of::<K>())
    }

    /// The code for `self(inner(a, b), c)`.
    pub fn of_first(self, inner: Self) -> Code {
        with_kernel!(self, Outer => with_kernel!(inner, Inner => Code::of::<InnerFirst<Outer, Inner>>()))
    }

    /// The code for `self(c, inner(a, b))`.
    pub fn of_second(self, inner: Self) -> Code {
        with_kernel!(self, Outer => with_kernel!(inner, Inner => Code::of::<InnerSecond<Outer, Inner>>()))
    }
}
