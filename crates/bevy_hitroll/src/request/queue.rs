//! Keeps each request until it has been answered, and no longer.

use std::collections::VecDeque;

use bevy::{
    ecs::{
        message::{MessageCursor, MessageUpdateSystems},
        system::SystemParam,
    },
    prelude::*,
    time::TimeSystems,
};

use super::{Refusal, Refusals, Request};
use crate::{HitrollSettings, HitrollSystems};

/// Why a request got no result.
pub(crate) enum Halt {
    /// It is to be tried again on the next run.
    Later,
    Refuse(Refusal),
}

impl<E: Into<Refusal>> From<E> for Halt {
    fn from(error: E) -> Self {
        match error.into() {
            Refusal::RulesLoading => Self::Later,
            refusal => Self::Refuse(refusal),
        }
    }
}

/// Requests that outlive the frame in which they were written.
#[derive(Resource)]
pub(crate) struct Queue<R: Message> {
    cursor: MessageCursor<R>,
    waiting: VecDeque<R>,
}

impl<R: Message + Clone> Queue<R> {
    /// Every request that has not been answered, oldest first.
    pub fn unanswered(world: &World) -> Vec<R> {
        let mut requests = Vec::new();
        world.resource::<Self>().peek(world.resource(), |request| requests.push(request.clone()));
        requests
    }

    /// Shows each of those to `look`, and leaves them unanswered.
    pub fn peek(&self, messages: &Messages<R>, look: impl FnMut(&R)) {
        self.waiting.iter().chain(self.cursor.clone().read(messages)).for_each(look);
    }

    /// Forgets the unanswered requests in favour of these.
    pub fn replace(world: &mut World, requests: &[R]) {
        let cursor = world.resource::<Messages<R>>().get_cursor_current();
        *world.resource_mut::<Self>() = Self { cursor, waiting: requests.iter().cloned().collect() };
    }
}

/// A run condition. It costs far less than handing a system to another thread for nothing.
pub(crate) fn any<R: Message>(queue: Res<Queue<R>>, messages: Res<Messages<R>>) -> bool {
    !queue.waiting.is_empty() || !queue.cursor.is_empty(&messages)
}

#[derive(SystemParam)]
pub(crate) struct Requests<'w, R: Message> {
    queue: ResMut<'w, Queue<R>>,
    messages: Res<'w, Messages<R>>,
    settings: Res<'w, HitrollSettings>,
}

impl<R: Message + Clone + Into<Request>> Requests<'_, R> {
    /// Offers each unanswered request to `answer`, oldest first.
    #[inline]
    pub fn serve(&mut self, refusals: &mut Refusals, mut answer: impl FnMut(&R) -> Result<(), Halt>) {
        let mut must_wait = |request: &R, refusals: &mut Refusals| match answer(request) {
            Ok(()) => false,
            Err(Halt::Later) => true,
            Err(Halt::Refuse(reason)) => {
                refusals.refuse(request.clone(), reason);
                false
            }
        };
        self.queue.waiting.retain(|request| must_wait(request, refusals));
        self.admit(refusals, must_wait);
    }

    #[inline]
    fn admit(&mut self, refusals: &mut Refusals, mut must_wait: impl FnMut(&R, &mut Refusals) -> bool) {
        let limit = self.settings.queue_limit;
        let Queue { cursor, waiting } = &mut *self.queue;
        for request in cursor.read(&self.messages) {
            match must_wait(request, refusals) {
                true if waiting.len() < limit => waiting.push_back(request.clone()),
                true => refusals.refuse(request.clone(), Refusal::QueueFull { limit }),
                false => {}
            }
        }
    }
}

/// At the end of each frame, moves unread requests into their queues. Bevy drops a message after two
/// frames, and the schedule that answers it may be paused, gated or run on demand.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Holding;

fn hold<R: Message + Clone + Into<Request>>(mut requests: Requests<R>, mut refusals: Refusals) {
    requests.admit(&mut refusals, |_, _| true);
}

/// Bevy clears messages only after a fixed tick, so in a game that stays paused they would pile up.
/// Readers in a fixed schedule still get the newest `queue_limit` of them.
fn trim<M: Message>(mut messages: ResMut<Messages<M>>, settings: Res<HitrollSettings>) {
    if messages.iter_current_update_messages().len() > settings.queue_limit {
        messages.update();
    }
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Trimming;

/// On the first still frame, Bevy has just cleared the messages itself.
fn stays_paused(time: Res<Time<Virtual>>, mut was_still: Local<bool>) -> bool {
    std::mem::replace(&mut *was_still, time.delta().is_zero()) && *was_still
}

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(First, Trimming.after(TimeSystems).after(MessageUpdateSystems).run_if(stays_paused))
        .configure_sets(Last, Holding.after(HitrollSystems::Apply));
}

pub(crate) trait RequestApp {
    fn add_request<R: Message + Clone + Into<Request>>(&mut self) -> &mut Self;
    fn add_result<M: Message>(&mut self) -> &mut Self;
}

impl RequestApp for App {
    fn add_request<R: Message + Clone + Into<Request>>(&mut self) -> &mut Self {
        // The queues share only the refusals of an overflow, whose order among kinds means nothing.
        let hold = hold::<R>.run_if(any::<R>).in_set(Holding).ambiguous_with(Holding);
        self.add_result::<R>()
            .insert_resource(Queue::<R> { cursor: default(), waiting: default() })
            .add_systems(Last, hold)
    }

    fn add_result<M: Message>(&mut self) -> &mut Self {
        self.add_message::<M>().add_systems(First, trim::<M>.in_set(Trimming))
    }
}
