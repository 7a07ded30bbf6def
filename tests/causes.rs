//! Each cause that an explanation names happened in that run, and led to that outcome.

mod generate;

use acklab::explain::Because::*;
use acklab::explain::{Because, Doubt, Explanation, Setback};
use acklab::run::Recording;
use acklab::scenario::{AckMode, Belief, Consumer, Fate, OnGiveUp, OnRepeat, Scenario, Verb};
use acklab::sim::{Answer, Cargo, Event, Place, Reason, What};
use proptest::prelude::*;

fn is_move(what: What, reasons: &[Reason]) -> bool {
    matches!(what, What::Moved { reason, .. } if reasons.contains(&reason))
}

fn shows_setback(setback: Setback, what: What, settings: &Consumer) -> bool {
    match setback {
        Setback::Starved => what == What::Starved && settings.blocks_heartbeats,
        Setback::Buffered => what == What::Buffered || is_move(what, &[Reason::AckTimeout]),
        Setback::CutShort | Setback::LeftInBuffer => {
            matches!(what, What::Interrupted { reason: Reason::Deploy, .. })
        }
        Setback::RepeatIgnored => {
            matches!(what, What::Worked { repeat: true, .. }) && settings.on_repeat == OnRepeat::Ignore
        }
        Setback::NeverAcks => matches!(what, What::Delivering { .. }) && settings.ack == AckMode::Never,
        Setback::Failed(reason) => what == What::Failed(reason),
        Setback::Hung => matches!(what, What::Interrupted { reason: Reason::Hung, .. }),
        Setback::Crashed => matches!(what, What::Interrupted { reason: Reason::Crash, .. }),
        Setback::DeliveryLost => matches!(what, What::LostInFlight { cargo: Cargo::Delivery, .. }),
        Setback::AckLost => matches!(what, What::LostInFlight { cargo: Cargo::Settlement, .. }),
        Setback::SleptThroughTimeout | Setback::SlowWork | Setback::Timeout => {
            is_move(what, &[Reason::AckTimeout])
        }
        Setback::NeighbourTimeout => is_move(what, &[Reason::ChannelClosed]),
        Setback::CutOff => is_move(what, &[Reason::NodeCutOff]),
        Setback::BrokerStopped => is_move(what, &[Reason::BrokerStopped]),
        Setback::ConnectionLost => is_move(what, &[Reason::ConsumerGone]),
    }
}

fn shows_doubt(doubt: Doubt, what: What) -> bool {
    match doubt {
        Doubt::ConfirmLate | Doubt::HeldUp(_) => what == What::InDoubt(Reason::ConfirmTimeout),
        Doubt::ConfirmOverlooked => what == What::Unheard(Answer::Ack),
        Doubt::ConnectionLost => matches!(what, What::InDoubt(reason) if reason != Reason::ConfirmTimeout),
        Doubt::Crash => what == What::InDoubt(Reason::Crash),
        Doubt::Nacked => what == What::Heard(Belief::Nacked),
        Doubt::Refused => what == What::Heard(Belief::Refused),
    }
}

fn is_work(what: What) -> bool {
    matches!(what, What::Worked { .. } | What::Called { .. } | What::Handled)
}

/// Whether an event shows a cause, and the fates that the cause can lead to. The compiler asks for every cause.
fn judge(
    because: Because,
    what: Option<What>,
    scenario: &Scenario,
    settings: &Consumer,
) -> (bool, &'static [Fate]) {
    const GONE: &[Fate] = &[Fate::Lost, Fate::Failed];
    // A message can be destroyed in dead/.
    const DEAD: &[Fate] = &[Fate::Dead, Fate::Lost, Fate::Failed];
    let is = |test: &dyn Fn(What) -> bool| what.is_some_and(test);
    let setback = |setback| is(&|what| shows_setback(setback, what, settings));
    match because {
        DoneAndAcked | AckedThenDone | DoneNeverAcked => {
            (is(&is_work) || (what.is_none() && scenario.has_services()), &[Fate::Done])
        }
        SideBySide | ArrivedLate => (is(&is_work) && !scenario.publisher.keys.is_empty(), &[Fate::Done]),
        PublishedTwice => (is(&|it| matches!(it, What::Published { .. })), &[Fate::Done]),
        CameBack(it) => (setback(it), DEAD),
        AckedEarly(it) | StoppedShort { by: it, .. } => (setback(it), GONE),
        GivenUpAndAcked => {
            (is(&|it| matches!(it, What::Failed(_))) && settings.on_give_up == OnGiveUp::Ack, GONE)
        }
        NothingPublishes => (what.is_none() && scenario.has_services(), GONE),
        HeldUpstream(_) => {
            (what.is_none() && scenario.has_services(), &[Fate::Stuck, Fate::Dead, Fate::Lost, Fate::Failed])
        }
        InOutbox => (what == Some(What::Created), &[Fate::Stuck]),
        StillBuffered => (what == Some(What::Buffered), &[Fate::Stuck]),
        SecondCopy(doubt) | Resent(doubt) => (is(&|it| shows_doubt(doubt, it)), &[Fate::Done]),
        ConfirmedAtLogon => (is(&|it| matches!(it, What::InDoubt(_))), &[Fate::Done]),
        GaveUpNeedlessly => (what == Some(What::GaveUp), &[Fate::Done]),
        ToldOfFailureNeedlessly => {
            (is(&|it| matches!(it, What::Heard(word) if word != Belief::Confirmed)), &[Fate::Done])
        }
        Redelivered(it) | RetryCopiedTwice(it) => (setback(it), &[Fate::Done]),
        DeadLetterCopy => {
            (is(&|it| matches!(it, What::Delivering { .. })) && scenario.lists_queues(), &[Fate::Done])
        }
        StaleDelivery => (is(&|it| matches!(it, What::Delivering { is_stale: true, .. })), &[Fate::Done]),
        Redriven => (is(&|it| is_move(it, &[Reason::Redriven])), &[Fate::Done]),
        // A delivery that is lost between two nodes counts, though no consumer sees it.
        DeadLettered(Reason::DeliveryLimit) => {
            (scenario.is_cluster() && is(&|it| is_move(it, &[Reason::DeliveryLimit])), DEAD)
        }
        DeadLettered(reason) => {
            let is_automatic =
                [Reason::Overflow, Reason::QueueFull, Reason::Expired, Reason::WaitOver].contains(&reason);
            (is_automatic && is(&|it| is_move(it, &[reason])), DEAD)
        }
        Rejected => (is(&|it| matches!(it, What::Failed(_))), DEAD),
        OnlyAttemptFailed(reason) => (what == Some(What::Failed(reason)), DEAD),
        AttemptsExhausted(it) => (setback(it), DEAD),
        RedrivenWithNoAttemptLeft => (
            is(&|it| matches!(it, What::Moved { to: Place::Dead, .. })) && !scenario.broker.redrive_resets,
            DEAD,
        ),
        NeverPublished => (is(&|it| matches!(it, What::Forgotten(_))), GONE),
        NotTaken(reason) => (
            is(&|it| {
                it == What::Dropped(reason) || it == What::LostInFlight { cargo: Cargo::Publish, reason }
            }),
            GONE,
        ),
        PassedOver => (what.is_none() && scenario.names_lines(), GONE),
        AckedOnReceipt(it) => (setback(it) && settings.ack == AckMode::OnReceipt, GONE),
        Swallowed => (is(&|it| matches!(it, What::Failed(_))), GONE),
        Destroyed(reason) => (reason != Reason::Acked && is(&|it| is_move(it, &[reason])), GONE),
        NotSynced => (is(&|it| is_move(it, &[Reason::PowerLoss])), GONE),
        DestroyedInDead(_, reason) => {
            (is(&|it| matches!(it, What::Moved { from: Place::Dead, .. }) && is_move(it, &[reason])), GONE)
        }
        DeadLetterStopped(reason) => {
            (what == Some(What::Dropped(reason)), &[Fate::Lost, Fate::Failed, Fate::Stuck])
        }
        ConfirmOverlooked => (what == Some(What::Unheard(Answer::Ack)), &[Fate::Stuck]),
        AwaitsConfirm => (is(&|it| matches!(it, What::Published { .. })), &[Fate::Stuck]),
        NoConsumer | AwaitsConsumer => {
            (is(&|it| matches!(it, What::Moved { to: Place::Inbox, .. })), &[Fate::Stuck])
        }
        Unacked(Some(it)) => (setback(it), &[Fate::Stuck]),
        BehindUnconfirmed | UnderWay | Unacked(None) => (what.is_none(), &[Fate::Stuck]),
        NotKept => (false, &[]),
    }
}

/// The faults of which one must have fired before an event with this reason can happen.
fn faults_behind(what: What) -> &'static [Verb] {
    let (What::Failed(reason)
    | What::Interrupted { reason, .. }
    | What::LostInFlight { reason, .. }
    | What::Dropped(reason)
    | What::Moved { reason, .. }) = what
    else {
        return &[];
    };
    match reason {
        Reason::Cut => &[Verb::CutPublisher, Verb::CutConsumer],
        Reason::Stall => &[Verb::StallPublisher, Verb::StallConsumer],
        Reason::Crash => &[Verb::CrashPublisher, Verb::CrashConsumer],
        Reason::PowerLoss => &[Verb::CrashBroker],
        Reason::BrokerStopped | Reason::Transient | Reason::NotDurable => {
            &[Verb::CrashBroker, Verb::RestartBroker]
        }
        Reason::NodeDown => &[Verb::CrashBroker, Verb::RestartBroker],
        Reason::NodeCutOff => &[Verb::Isolate],
        Reason::NoMajority | Reason::NotReplicated => {
            &[Verb::CrashBroker, Verb::RestartBroker, Verb::Isolate]
        }
        Reason::Poison => &[Verb::Poison],
        Reason::Outage | Reason::ApiDown(_) => &[Verb::Outage],
        Reason::ReplyLost(_) => &[Verb::LoseReply],
        Reason::Deploy => &[Verb::Deploy],
        Reason::Hung => &[Verb::HangConsumer],
        Reason::NotPermitted => &[Verb::Revoke],
        Reason::BrokerFault => &[Verb::Nack],
        Reason::Purged => &[Verb::Purge],
        _ => &[],
    }
}

/// The events behind this one, and itself.
fn lineage(own: &[&Event], index: usize) -> Vec<usize> {
    std::iter::successors(Some(index), |index| own[*index].cause().map(|cause| cause as usize)).collect()
}

/// Whether a cause led to the outcome on a line, by the recorded causes alone.
///
/// A handler's trouble causes nothing by itself: it is the lack of an ack that brings a message back. So the cause
/// counts from the delivery or the send that it befell, which must lie behind a step that the outcome rests on.
fn leads_to_outcome(
    own: &[&Event],
    cause: usize,
    line: Option<u16>,
    fate: Fate,
    is_between_steps: bool,
) -> bool {
    let is_carrier = |index: &usize| {
        matches!(
            own[*index].what,
            What::Delivering { .. } | What::Published { .. } | What::Moved { .. } | What::Created
        )
    };
    let carrier = lineage(own, cause).into_iter().find(is_carrier).unwrap();
    let rests_on = |(index, event): &(usize, &&Event)| match (fate, event.what) {
        // A step that was left undone leaves no event, so the loss rests on what stopped the handler.
        (Fate::Lost, What::Failed(_) | What::Interrupted { .. }) if *index == cause && is_between_steps => {
            true
        }
        _ if event.line != line && event.line.is_some() => false,
        (Fate::Done, What::Worked { .. } | What::Called { .. } | What::Handled)
        | (Fate::Dead, What::Moved { to: Place::Dead, .. }) => true,
        // The publisher's side of a message that was done all the same.
        (Fate::Done, _) => *index == cause && event.line.is_none(),
        (
            Fate::Lost | Fate::Failed,
            What::Moved { to: Place::Nowhere, .. } | What::Dropped(_) | What::Forgotten(_),
        ) => true,
        (Fate::Lost | Fate::Failed, what) => matches!(what, What::LostInFlight { cargo: Cargo::Publish, .. }),
        (fate, _) => fate == Fate::Stuck,
    };
    let befell = |index| {
        lineage(own, index).into_iter().any(|it| it == carrier || Some(it as u32) == own[carrier].cause())
    };
    own.iter().enumerate().filter(rests_on).any(|(index, _)| befell(index))
}

proptest! {
    #![proptest_config(generate::seeded(2_000))]

    #[test]
    fn every_cause_that_is_named_happened_and_led_to_the_outcome(scenario in generate::any_scenario()) {
        let recording = Recording::of(scenario);
        let (ledger, scenario) = (recording.ledger(), recording.scenario());
        // A long loop says nothing that a short one does not.
        for id in ledger.ids().filter(|_| recording.events.len() < 5_000) {
            let own: Vec<&Event> = recording.events.iter().filter(|event| event.message == id && event.what.can_be_cause()).collect();
            for Explanation { queue, causes, .. } in ledger.explanations(id) {
                let fate = ledger.outcome_in(id, queue).fate;
                prop_assert!(!causes.is_empty(), "m{} in {:?} of\n{}", id, queue, scenario.to_toml());
                for link in causes {
                    let (event, context) = (link.event.map(|index| own[index]), format!("m{id} {link:?} in\n{}", scenario.to_toml()));
                    let (is_shown, fates) = judge(link.because, event.map(|it| it.what), scenario, &ledger.setup().group(queue.unwrap_or(0)).settings);
                    prop_assert!(is_shown && fates.contains(&fate), "{:?} is no sign of {}", event, context);
                    prop_assert!(link.because != UnderWay || !ledger.at_rest, "nothing is under way at rest: {}", context);
                    let (Some(event), Some(index)) = (event, link.event) else { continue };
                    prop_assert!(leads_to_outcome(&own, index, queue, fate, matches!(link.because, StoppedShort { .. })), "it led nowhere: {}", context);
                    let verbs = faults_behind(event.what);
                    let has_fired = |it: &Event| it.at <= event.at && matches!(it.what, What::Fired { verb, .. } if verbs.contains(&verb));
                    prop_assert!(verbs.is_empty() || recording.events.iter().any(has_fired), "no fault is behind {}", context);
                }
            }
        }
    }
}
