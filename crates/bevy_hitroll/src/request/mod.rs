//! How requests wait their turn, and how they are refused.

mod builders;
mod queue;
mod refusal;

pub use refusal::{Refusal, Refused, Request};
pub(crate) use {
    builders::request_builders,
    queue::{Halt, Holding, Queue, RequestApp, Requests, any, plugin},
    refusal::Refusals,
};
