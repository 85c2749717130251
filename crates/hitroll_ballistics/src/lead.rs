use glam::{DVec3, Vec3};
use hitroll::Ammo;

/// Times of flight that are tried, out to the longest possible, before the first fit is refined.
const TRIALS: u32 = 256;

/// How to hit a target that keeps its velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lead {
    /// The point to aim at: ahead of the target, and above it if the ammo falls.
    pub aim: Vec3,
    /// The unit direction from the muzzle to `aim`.
    pub direction: Vec3,
    /// Where the projectile meets the target.
    pub meeting: Vec3,
    /// The seconds of flight.
    pub time: f64,
}

/// Solves for the earliest meeting of a projectile in air and a target at constant velocity.
///
/// Gives `None` if there is none within the ammo's range, or if the ammo cannot fly.
///
/// ```
/// use glam::Vec3;
///
/// let rules = hitroll::RuleSet::preset("hunt")?;
/// let (_, long) = rules.ammo("long")?;
/// let runner = Vec3::new(0.0, 0.0, -100.0);
/// let lead = hitroll_ballistics::lead(long, Vec3::ZERO, runner, Vec3::X * 4.5).unwrap();
/// assert!((lead.aim.x - 0.5625).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn lead(ammo: &Ammo, muzzle: Vec3, target: Vec3, target_velocity: Vec3) -> Option<Lead> {
    let speed = ammo.speed?;
    let (offset, velocity) = (target.as_dvec3() - muzzle.as_dvec3(), target_velocity.as_dvec3());
    let lift = DVec3::Y * (ammo.gravity / 2.0);
    let aim_at = |time: f64| offset + (velocity + lift * time) * time;

    let time = if ammo.gravity == 0.0 {
        // The smaller positive root, in the form that holds when the two speeds are equal.
        let (closing, squared) = (-offset.dot(velocity), offset.length_squared());
        squared / (closing + (closing * closing + (speed * speed - velocity.length_squared()) * squared).sqrt())
    } else {
        // Within this time it has either covered its range or fallen as far.
        let longest = (2.0 * speed / ammo.gravity.abs() + (2.0 * ammo.range / ammo.gravity.abs()).sqrt())
            .min(4.0 * ammo.range / speed);
        first_time(|time| aim_at(time).length() <= speed * time, longest)?
    };
    let direction = aim_at(time).try_normalize()?;
    let path = path_length(direction * speed, ammo.gravity, time);
    (time > 0.0 && path <= ammo.range).then(|| Lead {
        aim: (muzzle.as_dvec3() + aim_at(time)).as_vec3(),
        direction: direction.as_vec3(),
        meeting: (target.as_dvec3() + velocity * time).as_vec3(),
        time,
    })
}

fn first_time(arrived: impl Fn(f64) -> bool, longest: f64) -> Option<f64> {
    let step = longest / f64::from(TRIALS);
    let mut late = (1..=TRIALS).map(|trial| step * f64::from(trial)).find(|&time| arrived(time))?;
    let mut early = late - step;
    for _ in 0..48 {
        let middle = early.midpoint(late);
        *if arrived(middle) { &mut late } else { &mut early } = middle;
    }
    Some(late)
}

fn path_length(velocity: DVec3, gravity: f64, time: f64) -> f64 {
    const PIECES: u32 = 16;
    let step = time / f64::from(PIECES);
    let speed = |piece: u32| (velocity - DVec3::Y * (gravity * step * (f64::from(piece) + 0.5))).length();
    (0..PIECES).map(speed).sum::<f64>() * step
}
