//! hitroll
