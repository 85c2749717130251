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
    ($($name:ident($($operand:ident),+ $(; $lookups:ident)?) = $body:expr;)*) => {
        $(
            struct $name;

            impl Kernel for $name {
                #[inline(always)]
                fn apply(a: f64, b: f64, c: f64, _lookups: &Lookups) -> f64 {
                    let [$($operand),+, ..] = [a, b, c];
                    $(let $lookups = _lookups;)?
                    $body
                }
            }
        )*

        /// A kernel, by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Operation {
            $($name),*
        }

        impl Operation {
            pub fn code(self) -> Code {
                match self {
                    $(Self::$name => Code::of::<$name>()),*
                }
            }

            /// How many operands it has.
            pub fn arity(self) -> usize {
                match self {
                    $(Self::$name => [$(stringify!($operand)),+].len()),*
                }
            }
        }
    };
}

kernels! {
    Same(a) = a;
    Add(a, b) = a + b;
    Subtract(a, b) = a - b;
    Multiply(a, b) = a * b;
    // These three need a `b` that cannot fail, and for `Divide` is not 0. The next three take any.
    Divide(a, b) = a / b;
    Min(a, b) = if b < a { b } else { a };
    Max(a, b) = if b > a { b } else { a };
    // An infinity would pass for a number in `min(1 / 0, 95)`.
    CheckedDivide(a, b) = { let quotient = a / b; quotient + failure(quotient) };
    CheckedMin(a, b; l) = Min::apply(a, b, 0.0, l) + failure(b);
    CheckedMax(a, b; l) = Max::apply(a, b, 0.0, l) + failure(b);
    // This needs limits that are in order, and the next takes any.
    Between(x, min, max; l) = Min::apply(Max::apply(x, min, 0.0, l), max, 0.0, l);
    Clamp(x, min, max; l) = Between::apply(x, min, max, l) + pick(min <= max, 0.0, f64::NAN);
    Power(a, b) = { let power = libm::pow(a, b); power + failure(power) + failure(a) + failure(b) };
    Modulo(a, b) = a - b * (a / b).floor();
    Floor(a) = a.floor();
    Ceil(a) = a.ceil();
    Round(a) = a.round();
    Abs(a) = a.abs();
    Sqrt(a) = a.sqrt();
    Exp(a) = libm::exp(a);
    Ln(a) = { let logarithm = libm::log(a); logarithm + failure(logarithm) };
    Equal(a, b) = f64::from(a == b) + failure(a) + failure(b);
    NotEqual(a, b) = f64::from(a != b) + failure(a) + failure(b);
    Less(a, b) = f64::from(a < b) + failure(a) + failure(b);
    LessOrEqual(a, b) = f64::from(a <= b) + failure(a) + failure(b);
    Select(flag, a, b) = pick(flag != 0.0, a, b) + failure(flag);
    Cell(at, first; l) = l.cells.get((first + at) as u32 as usize).map_or(f64::NAN, |cell| cell + failure(at));
    OnCurve(at, x; l) = l.curves.get(at as u32 as usize).map_or(f64::NAN, |curve| curve.at(x) + failure(at));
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

/// Evaluates `$body` with `$kernel` as the type of `$operation` if that is arithmetic.
macro_rules! with_arithmetic {
    ($operation:expr, $kernel:ident => $body:expr) => {
        with_arithmetic!($operation, $kernel => $body, Add Subtract Multiply Divide Min Max)
    };
    ($operation:expr, $kernel:ident => $body:expr, $($name:ident)*) => {
        match $operation {
            $(Operation::$name => {
                type $kernel = $name;
                Some($body)
            })*
            _ => None,
        }
    };
}

impl Operation {
    /// Whether it is one of those that most of a formula consists of. Two in a row run as one, each rounded as usual.
    pub fn is_arithmetic(self) -> bool {
        self.of_first(self).is_some()
    }

    /// The code for `self(inner(a, b), c)`, if both are arithmetic.
    pub fn of_first(self, inner: Self) -> Option<Code> {
        with_arithmetic!(self, Outer => with_arithmetic!(inner, Inner => Code::of::<InnerFirst<Outer, Inner>>()))
            .flatten()
    }

    /// The code for `self(c, inner(a, b))`, if both are arithmetic.
    pub fn of_second(self, inner: Self) -> Option<Code> {
        with_arithmetic!(self, Outer => with_arithmetic!(inner, Inner => Code::of::<InnerSecond<Outer, Inner>>()))
            .flatten()
    }
}
