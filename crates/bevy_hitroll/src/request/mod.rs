//! How requests wait their turn, and how they are refused.

mod queue;
mod refusal;

pub use refusal::{Refusal, Refused, Request};
pub(crate) use {
    queue::{Halt, Holding, Queue, RequestApp, Requests, any, plugin},
    refusal::Refusals,
};
