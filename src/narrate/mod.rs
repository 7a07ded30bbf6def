//! Each event in words: a label for the diagram, and a sentence with its reason.

mod wording;

pub use wording::{Facts, Wording};

use crate::scenario::{AckMode, Backoff, Belief, Consumer, End, Micros, QueueType, Scenario, Verb};
use crate::sim::{
    Answer, Cargo, Event, MemberState, NEVER, NO_MESSAGE, Node, Place, Reason, Settlement, Stalled, What,
};
use crate::words::{Entry, ids};
use Tone::{Bad, Good, Plain, Warning, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Work,
    Warning,
    Bad,
}

/// How an event is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// The event's name in a report.
    pub kind: &'static str,
    pub tone: Tone,
    pub words: &'static Entry,
}

/// One part of a phrase, for [`Wording::tell`].
#[derive(Clone, Copy)]
pub struct Template(&'static Entry, &'static str);

impl Phrase {
    /// Whether the event gets a row of its own in the diagram.
    pub fn has_row(&self) -> bool {
        self.words.has("label")
    }

    pub fn label(&self) -> Template {
        Template(self.words, "label")
    }

    pub fn sentence(&self) -> Template {
        Template(self.words, "sentence")
    }

    pub fn reason(&self) -> Template {
        Template(self.words, "reason")
    }
}

type Told = (Tone, &'static Entry);

/// `None` for an event that says nothing which another does not.
pub fn phrase(event: &Event, scenario: &Scenario) -> Option<Phrase> {
    let named = |kind, (tone, words): Told| (kind, tone, words);
    let (kind, tone, words) = match event.what {
        What::Handled | What::Arrived | What::Routed(_) | What::DeadLettered { .. } => return None,
        What::LostInFlight { cargo: Cargo::Housekeeping, .. }
        | What::Moved { reason: Reason::Forwarded, .. } => return None,
        // A wait of no length is no news.
        What::Moved { to: Place::Waiting, until, .. } if until == event.at => return None,
        What::Created if event.is_onward() => ("recorded", Plain, ids::event_recorded),
        What::Created => return None,
        What::Published { send: 1, .. } if event.is_onward() => {
            ("published", Plain, ids::event_published_onward)
        }
        What::Answered { answer: Answer::Ack, .. } if event.is_onward() => {
            ("answered", Good, ids::event_confirm)
        }
        What::GaveUp if event.is_onward() => ("gave-up", Warning, ids::event_set_aside),
        What::Dropped(Reason::Unroutable) if event.is_onward() && scenario.is_unheeded(event.topic) => {
            ("dropped", Plain, ids::event_unheeded)
        }
        What::Moved { from, to, reason, until, .. } => named("moved", moved(from, to, reason, until)),
        What::Dropped(reason) => named("dropped", dropped(reason)),
        What::Answered { to, answer } => named("answered", answered(to, answer)),
        What::Settling { how, .. } => {
            let service = event.line.and_then(|line| scenario.services.get(usize::from(line)));
            let own = service.map(|service| service.settings(&scenario.consumer));
            named("settling", settling(how, own.as_ref().unwrap_or(&scenario.consumer)))
        }
        What::Published { send: 2.., .. } => ("published", Plain, ids::event_resent),
        What::Published { asks: true, .. } => ("published", Plain, ids::event_published),
        What::Published { .. } => ("published", Plain, ids::event_published_plain),
        What::Kept => ("kept", Plain, ids::event_kept),
        What::Heard(Belief::Confirmed) => ("heard", Good, ids::event_heard_confirm),
        What::Heard(Belief::Returned) => ("heard", Warning, ids::event_heard_return),
        What::Heard(Belief::Nacked) => ("heard", Warning, ids::event_heard_nack),
        What::Heard(_) => ("heard", Warning, ids::event_heard_refusal),
        What::Unheard(Answer::Ack) => ("unheard", Bad, ids::event_ack_overlooked),
        What::Unheard(Answer::Return) => ("unheard", Bad, ids::event_return_unheard),
        What::Unheard(Answer::Persisted | Answer::Completed) => {
            ("unheard", Plain, ids::event_success_unheard)
        }
        What::Unheard(_) => ("unheard", Bad, ids::event_failure_unheard),
        What::InDoubt(Reason::ConfirmTimeout) => ("in-doubt", Warning, ids::event_confirm_timeout),
        What::InDoubt(Reason::Crash) => ("in-doubt", Plain, ids::event_outbox_keeps),
        What::InDoubt(_) => ("in-doubt", Warning, ids::event_in_doubt),
        What::GaveUp => ("gave-up", Warning, ids::event_gave_up),
        What::Forgotten(_) => ("forgotten", Bad, ids::event_forgotten),
        What::LostInFlight { cargo: Cargo::Publish, .. } => ("lost-in-flight", Bad, ids::event_publish_lost),
        What::LostInFlight { cargo: Cargo::Delivery, .. } => {
            ("lost-in-flight", Bad, ids::event_delivery_lost)
        }
        What::LostInFlight { .. } => ("lost-in-flight", Bad, ids::event_answer_lost),
        What::Received => ("received", Plain, ids::event_received),
        What::Stored { on_disk: false, .. } => ("stored", Plain, ids::event_stored_transient),
        What::Stored { synced: false, .. } => ("stored", Plain, ids::event_stored_unsynced),
        What::Stored { .. } => ("stored", Plain, ids::event_stored),
        What::Delivering { is_stale: true, .. } => ("delivering", Warning, ids::event_stale_delivery),
        What::Delivering { again: true, .. } => ("delivering", Plain, ids::event_redelivering),
        What::Delivering { .. } if scenario.lists_queues() => {
            ("delivering", Plain, ids::event_delivering_from)
        }
        What::Delivering { .. } => ("delivering", Plain, ids::event_delivering),
        What::Extended { .. } => ("extended", Plain, ids::event_extended),
        What::StaleAck => ("stale-ack", Warning, ids::event_stale_ack),
        What::ChannelClosed { code: 403, .. } => ("channel-closed", Bad, ids::event_closed_forbidden),
        What::ChannelClosed { code: 404, .. } => ("channel-closed", Bad, ids::event_closed_not_found),
        What::ChannelClosed { .. } => ("channel-closed", Bad, ids::event_closed_timeout),
        What::Blocked { on: true, .. } => ("blocked", Warning, ids::event_blocked),
        What::Blocked { .. } => ("unblocked", Good, ids::event_unblocked),
        What::LoggedOn { last: 0, .. } => ("logged-on", Good, ids::event_logged_on_empty),
        What::LoggedOn { .. } => ("logged-on", Good, ids::event_logged_on),
        What::Delivered => ("delivered", Plain, ids::event_delivered),
        What::Buffered => ("buffered", Plain, ids::event_buffered),
        What::Discarded => ("discarded", Warning, ids::event_discarded),
        What::Called { repeat: true, .. } => ("call-repeated", Good, ids::event_call_repeated),
        What::Called { .. } => ("called", Work, ids::event_called),
        What::Starved => ("starved", Warning, ids::event_starved),
        What::Stopping => ("stopping", Warning, ids::event_stopping),
        What::Failed(Reason::ApiDown(_)) => ("failed", Bad, ids::event_call_failed),
        What::Failed(Reason::ReplyLost(_)) => ("failed", Bad, ids::event_reply_lost),
        What::Failed(Reason::PublishRefused | Reason::NoConnection) => {
            ("failed", Bad, ids::event_step_failed)
        }
        What::Disconnected(Reason::Starved) => ("disconnected", Bad, ids::event_connection_starved),
        What::Disconnected(Reason::Deploy) => ("exited", Warning, ids::event_replaced),
        What::Worked { repeat: true, .. } => ("skipped", Good, ids::event_skipped),
        What::Worked { .. } => ("worked", Work, ids::event_worked),
        What::Failed(Reason::Poison) => ("failed", Bad, ids::event_poisoned),
        What::Failed(Reason::AttemptsSpent) => ("failed", Bad, ids::event_attempts_spent),
        What::Failed(_) => ("failed", Bad, ids::event_write_failed),
        What::Interrupted { reason: Reason::Hung, .. } => ("hung", Bad, ids::event_hung),
        What::Interrupted { working: false, .. } => ("interrupted", Bad, ids::event_held_at_exit),
        What::Interrupted { .. } => ("interrupted", Bad, ids::event_interrupted),
        What::CannotSettle => ("cannot-settle", Warning, ids::event_cannot_settle),
        What::Sleeping { .. } => ("sleeping", Warning, ids::event_sleeping),
        What::Overloaded { .. } => ("overloaded", Bad, ids::event_overloaded),
        What::Disconnected(Reason::NoMajority) => ("disconnected", Bad, ids::event_closed_internal),
        What::Disconnected(Reason::Exit) => ("exited", Bad, ids::event_exited),
        What::Disconnected(Reason::Stall) => ("disconnected", Warning, ids::event_heartbeats_missed),
        What::Disconnected(Reason::Cut) => ("disconnected", Warning, ids::event_connection_reset),
        What::Disconnected(_) => ("disconnected", Warning, ids::event_disconnected),
        What::Connected(_) => ("connected", Plain, ids::event_connected),
        What::Cancelled { .. } => ("cancelled", Bad, ids::event_cancelled),
        What::Elected(_) if scenario.topology().queues.iter().all(|it| it.kind == QueueType::Classic) => {
            return None;
        }
        What::Elected(_) => ("elected", Good, ids::event_elected),
        What::Declared { .. } => ("declared", Warning, ids::event_declared),
        What::Member { state: MemberState::Stopped | MemberState::Isolated, .. } => return None,
        What::Member { state: MemberState::GivenUp, .. } => ("node-given-up", Bad, ids::event_node_given_up),
        What::Member { state: MemberState::Started, .. } => ("recovered", Good, ids::over_node_stop),
        What::Member { state: MemberState::Rejoined, .. } => ("recovered", Good, ids::over_isolate),
        What::Stalled { what, reason } => ("stalled", Warning, stalled(what, reason)),
        What::Fired { verb: verb @ Verb::CrashBroker, node: Some(_), .. } => {
            (verb.word(), Bad, ids::fired_crash_node)
        }
        What::Fired { verb: verb @ Verb::RestartBroker, node: Some(_), .. } => {
            (verb.word(), Bad, ids::fired_restart_node)
        }
        What::Fired { verb: Verb::Fix, idle: true, .. } => ("fix", Plain, ids::event_nothing_to_fix),
        What::Fired { verb: Verb::Poison, .. } if event.message == NO_MESSAGE => {
            ("poison", Bad, ids::event_all_poison)
        }
        What::Fired { verb, .. } => {
            (verb.word(), if verb.is_fault() { Bad } else { Work }, verb.event_words())
        }
        What::Recovered(verb) => match verb.end() {
            End::After(words) | End::Restart(words) | End::Rollout(words) => ("recovered", Good, words),
            End::AtOnce | End::Reconnection | End::AtFix => return None,
        },
    };
    Some(Phrase { kind, tone, words })
}

fn dropped(reason: Reason) -> Told {
    match reason {
        Reason::Unroutable => (Bad, ids::event_unroutable),
        Reason::NoExchange => (Bad, ids::event_no_exchange),
        Reason::NotPermitted => (Bad, ids::event_not_permitted),
        Reason::ChannelClosed => (Bad, ids::event_on_closed_channel),
        Reason::BrokerFault => (Bad, ids::event_not_accepted),
        Reason::QueueFull => (Bad, ids::event_turned_away),
        Reason::Duplicate => (Good, ids::event_duplicate),
        Reason::PowerLoss => (Bad, ids::event_not_on_disk),
        Reason::NoDeadQueue => (Bad, ids::event_no_dead_queue),
        Reason::DeadQueueFull => (Bad, ids::event_dead_queue_full),
        Reason::Cycle => (Bad, ids::event_cycle),
        Reason::NodeDown => (Bad, ids::event_dead_queue_down),
        Reason::NotReplicated => (Bad, ids::event_not_replicated),
        _ => (Bad, ids::event_unread),
    }
}

fn stalled(what: Stalled, reason: Reason) -> &'static Entry {
    match (what, reason) {
        (Stalled::Publish { .. }, Reason::NoMajority) => ids::event_awaits_majority,
        (Stalled::Publish { .. }, Reason::NoLeader) => ids::event_awaits_leader,
        (Stalled::Publish { .. }, _) => ids::event_publish_held_up,
        (Stalled::Confirm, _) => ids::event_confirm_held_up,
        (Stalled::Delivery, _) => ids::event_delivery_held_up,
        (Stalled::Undeliverable, _) => ids::event_undeliverable,
        (Stalled::Settlement, _) => ids::event_ack_held_up,
    }
}

fn answered(to: Node, answer: Answer) -> Told {
    match answer {
        Answer::Ack if matches!(to, Node::Consumer(_)) => (Good, ids::event_copy_confirmed),
        Answer::Ack => (Good, ids::event_confirm),
        Answer::Nack => (Bad, ids::event_nack),
        Answer::Return => (Warning, ids::event_return),
        Answer::Refusal => (Bad, ids::event_refusal),
        Answer::Persisted => (Good, ids::event_persisted),
        Answer::Completed => (Good, ids::event_completed),
        Answer::Failure(Reason::NotPermitted) => (Bad, ids::event_not_entitled),
        Answer::Failure(_) => (Bad, ids::event_failure),
    }
}

fn moved(from: Place, to: Place, reason: Reason, until: Micros) -> Told {
    match (to, reason) {
        (_, Reason::Published) => (Plain, ids::event_entered),
        (_, Reason::Acked) => (Good, ids::event_deleted),
        (_, Reason::HandedOver) => (Plain, ids::event_original_deleted),
        (_, Reason::Redriven) => (Plain, ids::event_redriven),
        (Place::Waiting, _) => (Warning, ids::event_waits),
        (Place::Held, _) => (Warning, ids::event_held),
        (Place::Dead, Reason::Overflow | Reason::QueueFull) => (Warning, ids::event_dead_full),
        (Place::Dead, Reason::Expired) => (Warning, ids::event_dead_expired),
        (Place::Dead, _) if until != NEVER => (Warning, ids::event_dead_for_a_time),
        (Place::Dead, _) => (Warning, ids::event_dead),
        (Place::Nowhere, Reason::QueueFull) => (Bad, ids::event_queue_full),
        (Place::Nowhere, Reason::Overflow) => (Bad, ids::event_oldest_dropped),
        (Place::Nowhere, Reason::Expired | Reason::WaitOver) => (Bad, ids::event_expired),
        (Place::Nowhere, Reason::Purged) => (Bad, ids::event_purged),
        (Place::Nowhere, Reason::Transient) => (Bad, ids::event_transient_gone),
        (Place::Nowhere, Reason::NotDurable) => (Bad, ids::event_queue_gone),
        (Place::Nowhere, Reason::PowerLoss) => (Bad, ids::event_unsynced_gone),
        (Place::Nowhere, Reason::NodeDown | Reason::NodeCutOff) => (Bad, ids::event_queue_unreachable),
        (Place::Nowhere, Reason::NotReplicated) => (Bad, ids::event_not_replicated),
        (Place::Nowhere, _) => (Bad, ids::event_destroyed),
        (_, Reason::NodeCutOff) => (Warning, ids::event_taken_back),
        (_, Reason::WaitOver) => (Plain, ids::event_wait_over),
        (_, Reason::AckTimeout) => (Warning, ids::event_timed_out),
        _ if from == Place::Processing => (Warning, ids::event_requeued),
        _ => (Warning, ids::event_dead_lettered),
    }
}

fn settling(how: Settlement, settings: &Consumer) -> Told {
    match how {
        Settlement::Ack if settings.ack == AckMode::OnReceipt => (Good, ids::event_ack_on_receipt),
        Settlement::Ack => (Good, ids::event_ack),
        Settlement::Reject => (Bad, ids::event_reject),
        Settlement::Release if settings.backoff != Backoff::None => (Warning, ids::event_release),
        Settlement::Requeue | Settlement::Release => (Warning, ids::event_requeue),
        Settlement::Extend => (Plain, ids::event_extend),
        Settlement::Republish => (Warning, ids::event_republish),
        Settlement::Park => (Bad, ids::event_park),
    }
}
