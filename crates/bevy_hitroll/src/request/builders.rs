//! The builder methods that [`Attack`](crate::Attack) and [`Fire`](crate::Fire) share.

/// They are inherent, so that a game needs no trait in scope.
macro_rules! request_builders {
    () => {
        /// Sets an input or a parameter, such as `("aim", "head")` or `("weapon.damage", 100)`.
        #[must_use]
        #[inline]
        pub fn with(mut self, input: impl Into<$crate::RuleName>, value: impl Into<$crate::StatValue>) -> Self {
            self.inputs.set(input, value);
            self
        }

        /// Uses the [`Weapon`](crate::Weapon) on another entity.
        #[must_use]
        pub fn using(self, weapon: Entity) -> Self {
            Self { weapon: Some(weapon), ..self }
        }

        /// Sets the number that comes back in every result.
        #[must_use]
        pub fn tagged(self, tag: u64) -> Self {
            Self { tag, ..self }
        }

        /// Asks for its results to carry their terms and rolls.
        #[must_use]
        pub fn explained(self) -> Self {
            Self { explained: true, ..self }
        }
    };
}

pub(crate) use request_builders;
