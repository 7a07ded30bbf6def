//! Faults and operator actions: one type for files, buttons and the finder.

use super::Verb;
use super::limits::CONSUMERS_MAX;
use super::record::{Shape, choice, field, record};
use super::settings::{ANY_COUNT, NODE, POSITIVE};
use super::time::Micros;
use crate::words::ids;

choice! {
    /// A point in a message's life. The label completes "when m2 is ...".
    pub enum Moment {
        Created = "created", moment_created;
        Sent = "sent", moment_sent;
        Received = "received", moment_received;
        Stored = "stored", moment_stored;
        Confirming = "confirming", moment_confirming;
        Confirmed = "confirmed", moment_confirmed;
        Delivering = "delivering", moment_delivering;
        Delivered = "delivered", moment_delivered;
        Called = "called", moment_called;
        Worked = "worked", moment_worked;
        Published = "published", moment_published;
        Acking = "acking", moment_acking;
        Retrying = "retrying", moment_retrying;
        Dead = "dead", moment_dead;
    }
}

impl Moment {
    pub fn is_consumers(self) -> bool {
        self as u8 >= Moment::Delivering as u8
    }
}

record! {
    /// Something that happens to a run, and when.
    pub struct Action {
        verb: Verb = Verb::Publish => field("do", ids::key_action_do, Verb::SHAPE).required(),
        message: Option<u32> = None => field("message", ids::key_action_message, POSITIVE),
        when: Option<Moment> = None => field("when", ids::key_action_when, Moment::SHAPE),
        at: Option<Micros> = None => field("at", ids::key_action_at, Shape::DURATION),
        occurrence: u32 = 1 => field("occurrence", ids::key_action_occurrence, POSITIVE),
        duration: Option<Micros> = None => field("for", ids::key_action_for, Shape::DURATION),
        consumer: Option<u32> = None => field("consumer", ids::key_action_consumer, Shape::Count { min: 1, max: CONSUMERS_MAX }),
        node: Option<u32> = None => field("node", ids::key_action_node, NODE),
        service: Option<String> = None => field("service", ids::key_action_service, Shape::Text),
        api: Option<String> = None => field("api", ids::key_action_api, Shape::Text),
        queue: Option<String> = None => field("queue", ids::key_action_queue, Shape::Text),
        mends: Option<u32> = None => field("mends", ids::key_action_mends, ANY_COUNT),
    }
}

/// What sets an action off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Start,
    Time(Micros),
    Moment(Moment),
}

impl Action {
    /// An action that holds from the start.
    pub fn new(verb: Verb) -> Action {
        Action { verb, ..Action::default() }
    }

    pub fn at_moment(verb: Verb, message: u32, moment: Moment, occurrence: u32) -> Action {
        Action { message: Some(message), when: Some(moment), occurrence, ..Action::new(verb) }
    }

    pub fn at_time(verb: Verb, at: Micros) -> Action {
        Action { at: Some(at), ..Action::new(verb) }
    }

    /// The moment that sets it off, if one does.
    pub fn moment(&self) -> Option<Moment> {
        if let Trigger::Moment(moment) = self.trigger() { Some(moment) } else { None }
    }

    /// Whether two are one action, though an experiment has limited what one of them `mends`.
    pub fn is_same_as(&self, other: &Action) -> bool {
        *self == Action { mends: self.mends, ..other.clone() }
    }

    pub fn trigger(&self) -> Trigger {
        match (self.at, self.when, self.message) {
            (Some(at), ..) => Trigger::Time(at),
            (_, Some(moment), _) => Trigger::Moment(moment),
            (_, _, Some(_)) => Trigger::Moment(self.verb.usual_moment()),
            _ => Trigger::Start,
        }
    }
}
