//! What passes between a channel and a queue on another node: it arrives, waits, or is lost.

use super::ClusterTimer;
use super::members::Link;
use crate::sim::brokers::rabbitmq::entry::Entry;
use crate::sim::brokers::rabbitmq::publish::{Unanswered, log_gone};
use crate::sim::brokers::rabbitmq::queue::Writer;
use crate::sim::brokers::rabbitmq::{Message, Rabbit, RabbitMq};
use crate::sim::protocol::{Channel, Host};
use crate::sim::{Answer, MemberId, NEVER, Place, QueueId, Reason, Stalled, Trace, What};

/// A publish, which is answered once each of its queues has answered.
#[derive(Clone, Hash)]
pub struct Ticket {
    publish: Unanswered,
    unanswered: usize,
    is_refused: bool,
    on_disk: bool,
    synced: bool,
}

#[derive(Clone, Hash)]
pub enum Request {
    /// A copy for the queue, with the number of its [`Ticket`].
    Store(u32, Message),
    /// The queue has that copy, and tells the channel.
    Confirm(u32),
    /// An ack or a nack from the consumer with this index.
    Settle(u16, Entry, Reason),
    /// A delivery whose channel has ended.
    Return(Entry, Reason),
    /// A message that the queue has set aside for the consumer with this index.
    Deliver(u16, Entry),
    /// The same, after the queue has taken it back. The consumer's node still delivers it, as it catches up.
    DeliverStale(u16, Entry),
}

impl Request {
    /// The queue's message that it is about, and where the ledger has that. `ready` is the queue's own place.
    pub(super) fn held(&self, ready: Place) -> Option<(&Entry, Place)> {
        match self {
            Request::Store(..) | Request::Confirm(_) | Request::DeliverStale(..) => None,
            Request::Settle(_, entry, _) | Request::Return(entry, _) => Some((entry, Place::Processing)),
            Request::Deliver(_, entry) => Some((entry, ready)),
        }
    }
}

/// How far a channel's request has got. It keeps each, and sends it again to a new leader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    Unsent,
    OnLinkTo(MemberId),
    With(MemberId),
}

#[derive(Clone, Hash)]
pub struct Pending {
    channel: Channel,
    pub queue: QueueId,
    pub request: Request,
    progress: Progress,
    /// Whether an event has said that it waits.
    is_reported: bool,
}

impl Rabbit {
    pub(in super::super) fn store_in_cluster(
        &mut self,
        publish: Unanswered,
        message: Message,
        queues: &[QueueId],
        host: &mut impl Host<RabbitMq>,
    ) {
        let tickets = &mut self.cluster().tickets;
        let number = tickets.last_key_value().map_or(0, |(last, _)| last + 1);
        let ticket =
            Ticket { publish, unanswered: queues.len(), is_refused: false, on_disk: false, synced: false };
        tickets.insert(number, ticket);
        for (&id, mut copy) in queues.iter().zip(std::iter::repeat_n(message, queues.len())) {
            copy.trace = copy.trace.entering(id);
            if self.is_quorum(id) {
                self.cluster().enqueuers.insert((publish.channel, id));
            }
            self.submit(publish.channel, id, Request::Store(number, copy), host);
        }
    }

    pub(in super::super) fn submit(
        &mut self,
        channel: Channel,
        queue: QueueId,
        request: Request,
        host: &mut impl Host<RabbitMq>,
    ) {
        self.advance(
            Pending { channel, queue, request, progress: Progress::Unsent, is_reported: false },
            host,
        );
    }

    /// Looks again at all that waits. A write that can no longer finish waits too.
    pub(in super::super) fn retry_requests(&mut self, host: &mut impl Host<RabbitMq>) {
        let Some(cluster) = &mut self.cluster else { return };
        let stalled = std::mem::take(&mut cluster.stalled);
        let mut writing = Vec::new();
        for writes in &mut cluster.writes {
            writing.extend(std::iter::from_fn(|| writes.pop_due(NEVER)));
        }
        writing.into_iter().chain(stalled).for_each(|pending| self.advance(pending, host));
    }

    fn progress_of(&mut self, pending: &Pending, origin: MemberId) -> Progress {
        let is_open = self.memory.channels.get(pending.channel).is_some();
        let Some(node) = self.node_of(pending.queue).filter(|node| self.members().stopped(*node).is_none())
        else {
            return Progress::Unsent;
        };
        let is_sent = is_open || pending.progress == Progress::OnLinkTo(node);
        match self.members().link(origin, node) {
            _ if pending.progress == Progress::With(node) => Progress::With(node),
            Link::Open if is_sent => Progress::With(node),
            Link::Silent if self.is_quorum(pending.queue) && !self.members().knows_leader(origin) => {
                Progress::Unsent
            }
            Link::Silent if is_sent => Progress::OnLinkTo(node),
            _ => Progress::Unsent,
        }
    }

    /// Takes a request as far as it can go now.
    fn advance(&mut self, mut pending: Pending, host: &mut impl Host<RabbitMq>) {
        let (channel, id, origin) = (pending.channel, pending.queue, host.member(pending.channel.connection));
        pending.progress = self.progress_of(&pending, origin);
        let (is_open, is_quorum) = (self.memory.channels.get(channel).is_some(), self.is_quorum(id));
        let (obstacle, is_lost) = (self.obstacle(origin, id), self.has_lost(origin, id));
        let has_arrived = matches!(pending.progress, Progress::With(_)) && self.is_in_service(id);
        let is_forgotten = pending.progress == Progress::Unsent && !is_open;
        match pending.request {
            Request::Store(..) if has_arrived => self.begin_write(pending, host),
            Request::Store(ticket, copy) if is_forgotten || (is_lost && !is_quorum) => {
                let reason = obstacle.filter(|_| !is_quorum).unwrap_or(Reason::NotReplicated);
                log_gone(id, &copy, Place::Nowhere, reason, host);
                self.note_answer(ticket, false, host);
            }
            Request::Confirm(ticket) if obstacle.is_none() || !is_open => {
                self.note_answer(ticket, true, host)
            }
            Request::Confirm(ticket) if is_lost && !is_quorum => self.note_answer(ticket, false, host),
            Request::Settle(subscription, entry, reason) if has_arrived => {
                self.give_room(channel, subscription, 1);
                self.take_back(id, std::iter::once(entry), reason, host);
            }
            Request::Settle(subscription, entry, _) if is_lost || is_forgotten => {
                self.give_room(channel, subscription, 1);
                let has_stopped = self.members().stopped(origin).is_some();
                let reason =
                    if is_lost || has_stopped { self.why_lost(origin, id) } else { Reason::ConsumerGone };
                self.submit(channel, id, Request::Return(entry, reason), host);
            }
            Request::Return(entry, reason) if obstacle.is_none() || is_lost => {
                self.requeue(id, entry, reason, host)
            }
            Request::Deliver(subscription, entry) if obstacle.is_none() && is_open => {
                self.deliver_to(id, channel, subscription, entry, false, host)
            }
            Request::Deliver(subscription, entry) if obstacle.is_none() || is_lost => {
                self.give_room(channel, subscription, 1);
                if is_quorum && is_open {
                    self.submit(channel, id, Request::DeliverStale(subscription, entry.clone()), host);
                }
                self.put_back(id, entry, Reason::NodeCutOff, host);
            }
            Request::DeliverStale(..) if !is_open => {}
            Request::DeliverStale(subscription, entry) if obstacle.is_none() => {
                self.deliver_to(id, channel, subscription, entry, true, host)
            }
            _ => self.stall(pending, obstacle.unwrap_or(Reason::NoLeader), host),
        }
    }

    fn stall(&mut self, mut pending: Pending, reason: Reason, host: &mut impl Host<RabbitMq>) {
        let held_by = if let Progress::With(node) = pending.progress { Some(node) } else { None };
        let news: Option<(Trace, Stalled)> = match &pending.request {
            Request::Store(ticket, _) => {
                Some((self.cluster().tickets[ticket].publish.trace, Stalled::Publish { held_by }))
            }
            Request::Confirm(ticket) => {
                Some((self.cluster().tickets[ticket].publish.trace, Stalled::Confirm))
            }
            Request::Settle(_, entry, _) => Some((entry.message.trace, Stalled::Settlement)),
            Request::Deliver(_, entry) => Some((entry.message.trace, Stalled::Delivery)),
            Request::Return(..) | Request::DeliverStale(..) => None,
        };
        if let Some((trace, what)) = news.filter(|_| !std::mem::replace(&mut pending.is_reported, true)) {
            host.log(trace, What::Stalled { what, reason });
        }
        self.cluster().stalled.push(pending);
    }

    /// A quorum queue has a copy once a majority has written it. A classic queue has it at once.
    fn begin_write(&mut self, mut pending: Pending, host: &mut impl Host<RabbitMq>) {
        let Request::Store(number, copy) = pending.request.clone() else {
            unreachable!("only a copy is written")
        };
        let (id, is_quorum) = (pending.queue, self.is_quorum(pending.queue));
        if self.refuses(id, Some(Writer::Channel(pending.channel)), host) {
            self.refuse_copy(id, copy, host);
            return self.note_answer(number, false, host);
        }
        let on_disk = is_quorum || (self.queue(id).spec.durable && copy.envelope.persistent);
        let ticket = self.cluster().tickets.get_mut(&number).expect("it waits for this queue");
        (ticket.on_disk, ticket.synced) = (ticket.on_disk || on_disk, ticket.synced || is_quorum);
        if !is_quorum {
            self.admit(id, copy, host);
            pending.request = Request::Confirm(number);
        }
        if !on_disk {
            return self.advance(pending, host);
        }
        // The leader writes, and then a follower.
        let (kind, due) = (u8::from(is_quorum), host.now() + self.sync * (1 + u64::from(is_quorum)));
        host.at_some(
            self.cluster().writes[usize::from(kind)].push(due, pending),
            ClusterTimer::Written(kind),
        );
    }

    pub(super) fn on_written(&mut self, kind: u8, host: &mut impl Host<RabbitMq>) {
        while let Some(mut pending) = self.cluster().writes[usize::from(kind)].pop_due(host.now()) {
            if let Request::Store(ticket, copy) = pending.request {
                self.admit(pending.queue, copy, host);
                pending.request = Request::Confirm(ticket);
            }
            self.advance(pending, host);
            if host.breaks_off(ClusterTimer::Written(kind).into()) {
                return;
            }
        }
        host.at_some(self.cluster().writes[usize::from(kind)].rearm(), ClusterTimer::Written(kind));
    }

    /// One of a publish's queues has taken it or has not. One that has not is enough for a nack.
    fn note_answer(&mut self, number: u32, is_taken: bool, host: &mut impl Host<RabbitMq>) {
        let tickets = &mut self.cluster().tickets;
        let ticket = tickets.get_mut(&number).expect("it waits for this queue");
        let is_first_refusal = !is_taken && !std::mem::replace(&mut ticket.is_refused, true);
        ticket.unanswered -= 1;
        let Ticket { publish, unanswered, is_refused, on_disk, synced } = *ticket;
        if unanswered == 0 {
            tickets.remove(&number);
        }
        if is_first_refusal {
            self.answer(publish, Answer::Nack, host);
        } else if unanswered == 0 && !is_refused {
            self.confirm(publish, What::Stored { on_disk, synced }, host);
        }
    }
}
