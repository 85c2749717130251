//! hitroll_ballistics
