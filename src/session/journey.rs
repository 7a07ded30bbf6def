//! One message's way through all the services, as the ledger tells it.

use super::ledger::Truth;
use crate::ledger::Ledger;
use crate::narrate::Wording;
use crate::say;
use crate::scenario::Fate;
use crate::sim::{MessageId, QueueId};
use crate::words::joined;

/// A headline names no more things than this.
const HEADLINE_PARTS_MAX: usize = 3;

/// What is true of a service that has not got the message. `is_settled`: it never will.
pub(super) fn not_reached(ledger: &Ledger, id: MessageId, line: QueueId, is_settled: bool) -> Truth {
    let account = ledger.account_in(id, ledger.setup().source_of(Some(line)));
    let is_onward = ledger.setup().topic(ledger.setup().source_of(Some(line))).sender.is_some();
    let (tone, words) = match ledger.outcome_in(id, Some(line)).fate {
        Fate::Lost | Fate::Stuck if is_settled => ("bad", say!(system_never_got)),
        _ if is_settled => ("warning", say!(system_never_got)),
        _ if account.under_way => ("plain", say!(page_on_its_way)),
        _ if account.trying && is_onward => ("plain", say!(system_waits_in_outbox)),
        _ => ("plain", say!(system_not_yet)),
    };
    Truth { tone, words }
}

/// A message in dead/, in one service or as a whole. Some of its steps may have taken effect, without its being done.
pub(super) fn dead(ledger: &Ledger, id: MessageId, line: Option<QueueId>) -> Truth {
    let words = match line.map(|line| (ledger.outcome_in(id, Some(line)).worked, ledger.calls_of(id, line))) {
        None | Some((0, _)) => say!(page_dead),
        Some((times, calls)) if calls.contains(&0) => say!(system_dead_and_written, times = times),
        Some((times, _)) => say!(page_dead_and_done, times = times),
    };
    Truth { tone: "warning", words }
}

/// How often the calls of one API have taken effect.
pub(super) fn called(ledger: &Ledger, id: MessageId, api: usize, is_finished: bool) -> Truth {
    let (tone, words) = match ledger.worked_at(id, api, None) {
        0 if is_finished => ("plain", say!(system_never_called)),
        0 => ("plain", say!(system_not_yet)),
        1 => ("good", say!(system_called_once)),
        times if ledger.setup().scenario.apis[api].may_repeat => {
            ("plain", say!(system_called_again, times = times))
        }
        times => ("bad", say!(system_called_times, times = times)),
    };
    Truth { tone, words }
}

/// What went wrong in one service, unless it only follows from what did in an earlier one.
fn trouble(ledger: &Ledger, id: MessageId, line: QueueId, wording: &Wording) -> Option<String> {
    let (outcome, service) = (ledger.outcome_in(id, Some(line)), wording.service(line));
    let calls = ledger.setup().group(line).calls.clone().map(usize::from);
    let skipped = calls.into_iter().find(|call| ledger.calls(id)[*call] == 0 && outcome.worked > 0);
    let api = skipped.map(|call| &wording.scenario.apis[usize::from(ledger.setup().calls[call].api)].name);
    Some(match (outcome.fate, api) {
        _ if ledger.fate_upstream(id, Some(line)).is_some() => return None,
        (Fate::Done, _) => outcome.overtaken_by.map(|_| say!(system_head_overtaken, service = service))?,
        _ if !ledger.lines(id)[usize::from(line)].is_reached() => {
            say!(system_head_unreached, service = service)
        }
        (Fate::Lost, Some(api)) => say!(system_head_uncalled, api = api),
        (Fate::Lost | Fate::Failed, _) => say!(system_head_lost, service = service),
        (Fate::Dead, _) => say!(system_head_dead, service = service),
        (Fate::Stuck, _) => say!(system_head_stuck, service = service),
    })
}

/// As in "Card called twice, never reached Shipping". `None` if all went well, or there are no services.
pub(super) fn headline(ledger: &Ledger, id: MessageId, wording: &Wording) -> Option<String> {
    let scenario = wording.scenario;
    let mut parts = Vec::new();
    for (index, api) in scenario.apis.iter().enumerate() {
        let times = ledger.worked_at(id, index, None);
        parts.extend(
            (times > 1 && !api.may_repeat).then(|| say!(system_head_called, api = &api.name, times = times)),
        );
    }
    for (line, service) in (0..).zip(&scenario.services) {
        let times = ledger.lines(id)[usize::from(line)].worked;
        parts.extend((times > 1).then(|| say!(system_head_written, service = &service.name, times = times)));
        parts.extend(trouble(ledger, id, line, wording));
    }
    let (first, more) = parts.split_at(parts.len().min(HEADLINE_PARTS_MAX));
    match more.len() {
        0 => (!first.is_empty()).then(|| joined(first)),
        more => Some(say!(messages_and_more, first = joined(first), more = more)),
    }
}
