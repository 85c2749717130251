//! The arithmetic of each operation, written once and instantiated for one row and for a column.
//!
//! Both branches of a condition are worked out, and the one not taken is dropped. So a failure has
//! to travel as NaN until someone reads it, and no operation may turn NaN back into a number.

use super::{LANES, Lanes, Lookups, Op};

/// One operation on up to three numbers.
pub(crate) trait Kernel {
    fn apply(a: f64, b: f64, c: f64, lookups: &Lookups) -> f64;
}

/// A kernel's two forms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Code {
    pub row: fn(f64, f64, f64, &Lookups) -> f64,
    pub column: fn(&Op, &mut [Lanes], &Lookups),
}

impl Code {
    pub fn of<K: Kernel>() -> Self {
        Self { row: K::apply, column: column::<K> }
    }
}

fn column<K: Kernel>(op: &Op, registers: &mut [Lanes], lookups: &Lookups) {
    // Short runs pass through locals, so that the compiler vectorises them even if `out` is an operand.
    const RUN: usize = 8;
    let [a, b, c] = op.operands.map(usize::from);
    for start in (0..LANES).step_by(RUN) {
        let run = |register: usize| &registers[register].0[start..start + RUN];
        let (a, b, c) = (run(a), run(b), run(c));
        let out: [f64; RUN] = std::array::from_fn(|lane| K::apply(a[lane], b[lane], c[lane], lookups));
        registers[usize::from(op.out)].0[start..start + RUN].copy_from_slice(&out);
    }
}

/// NaN if `x` is not finite, and otherwise 0. Adding it passes a failure on without a branch.
#[inline(always)]
#[allow(clippy::eq_op, reason = "the difference is the point")]
fn failure(x: f64) -> f64 {
    x - x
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
    // An infinity would pass for a number in `min(1 / 0, 95)`.
    Divide(a, b, _, _) = { let quotient = a / b; quotient + failure(quotient) };
    Min(a, b, _, _) = (if a < b { a } else { b }) + failure(a);
    Max(a, b, _, _) = (if a > b { a } else { b }) + failure(a);
    Clamp(x, min, max, l) = if min <= max { Min::apply(Max::apply(x, min, 0.0, l), max, 0.0, l) } else { f64::NAN };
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
    Select(flag, a, b, _) = std::hint::select_unpredictable(flag != 0.0, a, b) + failure(flag);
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
