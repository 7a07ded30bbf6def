//! The words for actions, and for the end of a fault.

use super::{Told, Tone};
use crate::scenario::{BrokerKind, Verb};

pub fn fired(verb: Verb, of_one: bool, kind: BrokerKind) -> Told {
    use Verb::*;
    let text = match verb {
        CutPublisher | CutConsumer => {
            "link cut|The link of {W} is cut.|All that was on the wire is lost, in both directions."
        }
        StallPublisher | StallConsumer => {
            "link goes silent|The link of {W} goes silent.|Writes still seem to succeed. Only heartbeats can notice."
        }
        SlowNetwork => {
            "network slows down|The network slows past the timeout.|Nothing is lost, but late looks just like lost."
        }
        CrashPublisher | CrashConsumer => {
            "crash|{W} crashes.|Its memory is gone. What it had already sent still arrives."
        }
        CrashBroker => "power loss|{B} loses power.|Only what was synced to disk is left.",
        RestartBroker => "restart|{B} shuts down to restart.|What was only in memory is gone.",
        BlockBroker => "overloaded|{B} is overloaded.|It reads no publishes until that is over.",
        Nack => "|{B} is set to turn a publish away.",
        HangConsumer => "|A handler is set to hang.",
        Outage => "outage|{D} goes down.|Every write fails until it is back.",
        Poison if of_one => {
            "{m} is poison|{m} is poison.|Its work will fail every time, until someone fixes the cause."
        }
        Poison => {
            "every message is poison|Every message is poison.|All work will fail, until someone fixes the cause."
        }
        Unbind => "binding removed|The binding is removed.|Nothing tells {P} that it has gone.",
        DeleteExchange => {
            "exchange deleted|The exchange “{x}” is deleted.|The next publish to it is an error."
        }
        Revoke if kind == BrokerKind::Amps => {
            "entitlement revoked + reset|{P} loses its entitlement.|AMPS caches entitlements, so this includes the reset, which disconnects the user."
        }
        Revoke => {
            "permission revoked|{P} loses its permission.|Here that bites at once; a real broker caches it for a while."
        }
        Publish => "|{P} is given one more message.",
        Fix => "fixed|Someone fixes the cause.|What is already in dead/ stays there until it is redriven.",
        Redrive => "redrive dead/|An operator redrives dead/.|Its messages go back to their queue.",
        Purge => "purge dead/|An operator purges dead/.|Its messages are deleted for good.",
    };
    (if verb.is_fault() { Tone::Bad } else { Tone::Work }, text)
}

pub fn recovered(verb: Verb) -> &'static str {
    use Verb::*;
    match verb {
        StallPublisher | StallConsumer => {
            "link is back|The link of {W} carries data again.|If the connection lasted, what was held up arrives now."
        }
        SlowNetwork => {
            "network is fast again|The network is fast again.|What is already on the wire still arrives late."
        }
        BlockBroker => "reads again|{B} is no longer overloaded.|It reads what has been waiting.",
        Outage => "back up|{D} is back.|Writes succeed again.",
        _ => "back up|{W} is running again.|It has only what was on its disk.",
    }
}
