//! Turns any bytes into traffic through the proxy's frame handling, and checks what must hold of all traffic.
//! The fuzzer and the property tests share it.

use std::time::Duration;

use acklab::real::Fault;
use acklab::real::campaign::{Attempt, Campaign, Observation, Trial};
use acklab::real::judge::{Judgement, Verdict};
use acklab::real::log::Seen;
use acklab::real::proxy::frames::{Assembler, Command, encode};
use acklab::real::proxy::tap::{Orders, Party, Tap};
use acklab::real::report;
use acklab::scenario::Promise;
use amq_protocol::protocol::basic::{self, AMQPMethod as Basic};
use amq_protocol::protocol::{AMQPClass, channel, confirm};

pub const ID: &str = "123456789";
pub const BODY: &[u8] = b"{\"card\": \"s3cr3t\", \"order\": 123456789}";

fn frame(kind: u8, channel: u16, payload: &[u8]) -> Vec<u8> {
    [&[kind][..], &channel.to_be_bytes(), &(payload.len() as u32).to_be_bytes(), payload, &[0xce]].concat()
}

/// A method and its content, with the id split between two frames.
pub fn with_content(channel: u16, method: Basic, body: &[u8]) -> Vec<u8> {
    let header = [&[0, 60, 0, 0][..], &(body.len() as u64).to_be_bytes(), &[0, 0]].concat();
    let mut bytes = [encode(channel, AMQPClass::Basic(method)).unwrap(), frame(2, channel, &header)].concat();
    bytes.extend(body.chunks(32).flat_map(|chunk| frame(3, channel, chunk)));
    bytes
}

/// The commands in a stream that comes in pieces of this size, up to any error.
pub fn commands(bytes: &[u8], piece: usize) -> Vec<Command> {
    let (mut assembler, mut commands) = (Assembler::default(), Vec::new());
    for piece in bytes.chunks(piece) {
        assembler.push(piece);
        loop {
            match assembler.pop() {
                Ok(Some(command)) => commands.push(command),
                Ok(None) => break,
                Err(_) => return commands,
            }
        }
    }
    commands
}

pub fn tap(fault: Option<Fault>) -> Tap {
    Tap::new(Orders { id: ID.into(), vhost: "own".into(), fault, ..Orders::default() })
}

pub fn judge(tap: &Tap, kept_in: Option<&str>) -> Judgement {
    let kept_in = kept_in.map(String::from).into_iter().collect();
    let observation =
        Observation { log: tap.log.clone(), has_fired: tap.has_fired, kept_in, ..Observation::default() };
    let trials =
        vec![Trial { fault: tap.orders.fault, queue: None, attempt: Attempt::Observed(observation) }];
    Judgement::of(&Campaign {
        broker_version: "9.9".into(),
        workers: 2,
        timeout: Duration::from_secs(30),
        trials,
    })
}

/// Raw bytes give the same commands however they are cut up, and no command has a byte that was not sent.
pub fn check_framing(bytes: &[u8]) {
    let [whole, trickled] = [bytes.len().max(1), 3].map(|piece| commands(bytes, piece));
    assert!(whole.iter().map(Command::bytes).eq(trickled.iter().map(Command::bytes)));
    assert!(whole.iter().map(|it| it.bytes().len()).sum::<usize>() <= bytes.len());
    let mut tap = tap(Some(Fault::Unroutable));
    let link = tap.open(Party::Worker(0));
    for command in whole {
        _ = (tap.client_sent(link, command.clone()), tap.broker_sent(link, command));
    }
}

/// Each pair of bytes is one thing that a program or the broker does, sensible or not.
pub fn check_traffic(bytes: &[u8], draws: bool) {
    let Some((&[fault, ending], steps)) = bytes.split_first_chunk() else { return };
    let mut tap = tap(Fault::ALL.get(usize::from(fault % 12)).copied());
    let parties = [Party::Publisher, Party::Worker(0), Party::Worker(1)];
    let (mut links, mut effects) = (parties.map(|party| tap.open(party)), 0);
    for (time, &[step, choice]) in (0..).zip(steps.as_chunks().0) {
        tap.set_time(Duration::from_millis(time * 150));
        let (worker, delivery_tag, flag) = (choice & 1, u64::from(choice >> 1 & 3), choice & 8 != 0);
        let (own, multiple) = (1 + usize::from(worker), choice & 16 != 0);
        let plain = |method| encode(1, AMQPClass::Basic(method)).unwrap();
        let body = if choice < 230 { BODY } else { b"another" };
        let publish = basic::Publish { routing_key: "orders".into(), mandatory: flag, ..Default::default() };
        let deliver = basic::Deliver {
            consumer_tag: "c".into(),
            delivery_tag,
            redelivered: flag,
            ..Default::default()
        };
        let consume = basic::Consume {
            queue: "orders".into(),
            consumer_tag: "c".into(),
            nowait: true,
            no_ack: choice > 200,
            ..Default::default()
        };
        let (ack, nack) =
            (basic::Ack { delivery_tag, multiple }, basic::Nack { delivery_tag, multiple, requeue: flag });
        let (party, is_from_client, sent) = match step % 20 {
            0 => (
                0,
                true,
                encode(1, AMQPClass::Confirm(confirm::AMQPMethod::Select(Default::default()))).unwrap(),
            ),
            1 | 2 => (if multiple { own } else { 0 }, true, with_content(1, Basic::Publish(publish), body)),
            3 => (0, false, plain(Basic::Ack(ack))),
            4 => (0, false, plain(Basic::Nack(nack))),
            5 => (0, false, with_content(1, Basic::Return(Default::default()), body)),
            6 | 7 => (own, true, plain(Basic::Consume(consume))),
            8..=10 => (own, false, with_content(1, Basic::Deliver(deliver), body)),
            11 | 12 => (own, true, plain(Basic::Ack(ack))),
            13 => (own, true, plain(Basic::Nack(nack))),
            14 => (
                own,
                false,
                encode(1, AMQPClass::Channel(channel::AMQPMethod::Close(Default::default()))).unwrap(),
            ),
            15 => {
                tap.stop(worker.into());
                tap.note(Seen::Restarted(worker.into()));
                continue;
            }
            16 | 17 => {
                let party = usize::from(choice % 3);
                tap.close(links[party]);
                links[party] = tap.open(parties[party]);
                continue;
            }
            _ => {
                effects += u32::from(choice < 80);
                tap.note(Seen::Counted {
                    since: tap.log.entries.len().saturating_sub(worker.into()),
                    effects,
                });
                continue;
            }
        };
        let [command] = &commands(&sent, 1 + usize::from(choice))[..] else { panic!("it is one command") };
        let (link, was_open) = (links[party], tap.is_open(links[party]));
        let step = if is_from_client {
            tap.client_sent(link, command.clone())
        } else {
            tap.broker_sent(link, command.clone())
        };
        let forwarded = step.unwrap().forward.map(|it| it.bytes());
        if tap.orders.fault.is_none() || !was_open {
            assert_eq!(forwarded, was_open.then_some(sent), "with no fault, a command passes as it came");
        }
    }
    let (believes, is_kept) = (ending & 1 == 0, ending & 6 == 6);
    tap.note(Seen::PublisherExited { believes });
    tap.note(Seen::Counted { since: tap.log.entries.len(), effects });
    // At rest, nothing is unacknowledged.
    links.into_iter().for_each(|link| tap.close(link));
    let judgement = judge(&tap, is_kept.then_some("dead"));
    let (result, was_sent) = (&judgement.results[0], tap.origin.is_some());
    let broken = if let Verdict::Breaks(promise, _) = result.verdict { Some(promise) } else { None };
    let expected = match effects {
        0 if believes && was_sent && !is_kept => Some(Promise::NoLoss),
        0 | 1 => None,
        _ => Some(Promise::NoDuplicates),
    };
    assert_eq!((broken, result.outcome().unwrap().worked), (expected, effects), "{:#?}", tap.log);
    assert!(!result.why.is_empty() && !result.why.contains('{'), "{}", result.why);
    if draws {
        assert!(!report::html(&judgement).contains("s3cr3t"));
    }
}
