### The review of a design. $title is one of the causes below, with its service if it has one.

## The verdict.

review-title = Design review
review-title-of = Design review: { $title }
review-ways =
    { $ways ->
        [one] { $ways } way to break it
       *[other] { $ways } ways to break it
    }
review-ways-at-least =
    { $ways ->
        [one] At least { $ways } way to break it
       *[other] At least { $ways } ways to break it
    }
review-ways-so-far =
    { $ways ->
        [one] { $ways } way to break it so far
       *[other] { $ways } ways to break it so far
    }
# $verdict is one of the finder-holds messages.
review-holds-but =
    { $risks ->
        [one] { $verdict }, apart from { $risks } accepted risk
       *[other] { $verdict }, apart from { $risks } accepted risks
    }
review-holds-otherwise = { $verdict }, apart from the risks that remain
review-blank = The file has no settings, so this is a review of the lab's own safe defaults.
review-cancelled = Cancelled, so there may be more.
review-stage-own-fixes = Looking for each finding's own fix…
review-stage-assumptions = Trying the settings that the file leaves out…
review-copy = Copy as Markdown
review-with-changes = This review includes changes that the file does not have: { $changes }.

## One finding.

review-in-service = { $cause }, in { $service }
review-at-api = { $cause }, from { $service } to { $api }
review-numbered = { $number }. { $title } ({ $promise })
review-quoted = “{ $title }”
review-name = Name:
review-replay = The run, as a file for acklab run
review-first-replay = The run of finding 1, as a file for `acklab run`. With --format markdown, each finding has its file and its diagram.
review-no-diagram = This run is too long to draw here. Open its file in the lab.
review-rows-left-out =
    { $rows ->
        [one] { $rows } step left out
       *[other] { $rows } steps left out
    }
review-own-fix = Its own fix:
review-own-fix-is = Its own fix: { $changes }.
review-own-fix-apply = Apply only this fix
review-own-fix-claim =
    { $faults ->
        [0] No run without a fault then breaks it this way.
        [one] No run with up to { $faults } fault then breaks it this way.
       *[other] No run with up to { $faults } faults then breaks it this way.
    }
review-own-fix-unfinished = A search then no longer finds this way, though it stops at a limit.
review-own-fix-opens =
    { $count ->
        [one] Alone, it opens another way: { $titles }.
       *[other] Alone, it opens other ways: { $titles }.
    }
review-no-own-fix = No change of settings was found that mends this one.
review-no-guard = No setting guards against the unbinding of one queue among several. You can only guard the bindings, or accept the risk.

## The fix for all.

review-fix =
    { $ways ->
        [one] The smallest fix
       *[other] The smallest fix for all
    }
review-fix-leaves =
    { $count ->
        [one] It leaves finding { $numbers }.
       *[other] It leaves findings { $numbers }.
    }
review-choice = A choice that no setting takes away
review-side = { $side }: { $why }
price-quorum = A quorum queue syncs each message to disk before it confirms, on a majority of the nodes in a cluster, so a confirm takes longer.
price-confirms = The publisher has to keep each message until it is confirmed, and a resend can repeat one.
price-persistent = Each message is written to disk, so a confirm takes longer.
price-ack-late = A message whose ack is lost comes again, so the work has to be idempotent.
price-idempotent = Each message's id has to be stored in the same transaction as its work.
price-dead-letter = Someone has to watch dead/, and redrive what lands there.

## Accepted risks.

review-accepted = Accepted risks
review-occurs = { $title }.
review-gone = This search no longer finds it. If that is meant, take it out of check.accept.
review-accepting = To accept a risk
review-accepting-how = Add its name to the file, and only other findings will fail the check:
review-accept-this = Accept this risk
review-accept-one = To accept this risk, put this in the file under [check]:
review-is-accepted = Accepted in check.accept: { $title }.
review-misnamed = `accept` has `{ $name }`, which is no finding's name; the nearest is `{ $nearest }`
key-check-accept = Accepted risks
    .help = The names of findings that do not fail the check, as the review prints them: "no-loss/passed-over".

## What the verdict rests on.

review-assumed =
    { $count ->
        [0] What was assumed
        [one] What was assumed: { $count } safe setting
       *[other] What was assumed: { $count } safe settings
    }
review-assumed-lead =
    { $count ->
        [0] No setting that the file leaves out was found to change the verdict.
        [one] The file leaves this out, and the verdict rests on it. Check that your system has it, and then write it in.
       *[other] The file leaves these out, and the verdict rests on them. Check that your system has each, and then write it in.
    }
# $value is what a file would say instead, such as "false".
review-assumption =
    { $faults ->
        [0] With “{ $value }” instead, it breaks with no fault: { $title }.
        [one] With “{ $value }” instead, { $faults } fault breaks it: { $title }.
       *[other] With “{ $value }” instead, { $faults } faults break it: { $title }.
    }
review-assumption-alike =
    { $queues ->
        [one] The same goes for { $queues } more queue like it.
       *[other] The same goes for { $queues } more queues like it.
    }
review-assumed-depth =
    { $faults ->
        [0] Each safeguard that was left out was changed alone, and searched with no fault.
        [one] Each safeguard that was left out was changed alone, and searched with up to { $faults } fault and { $messages }.
       *[other] Each safeguard that was left out was changed alone, and searched with up to { $faults } faults and { $messages }.
    }
review-assumed-unfinished = The search stopped at a limit for some of the safeguards that were left out, so there may be more.

## What a verdict leaves open.

review-care = What still needs care
review-searched = What was searched
review-unmodelled = What is not modelled
# Each attribute is one item of the list.
unmodelled-broker = { "" }
    .features = Whatever the broker does beyond the settings that the lab has for it.
unmodelled-broker_rabbitmq = { "" }
    .features = Streams, priorities, transactions, exclusive and auto-delete queues, limits in bytes, flow control, shovels and federation.
    .acks = A crash of the broker that brings back a message which was just acked.
    .version = RabbitMQ 4.3, where a nack no longer counts towards the delivery limit and a classic queue has no consumer timeout.
unmodelled-broker_amps = { "" }
    .features = AMPS queues, leases, bookmarks and the SOW. The consumers read from the lab's generic queue.
    .acks = The received and processed acks.
unmodelled-broker_folders = { "" }
    .repeats = A delivery that is repeated for no reason that a client can see, as Amazon SQS's rarely are.
    .retention = A retention period, after which Amazon SQS deletes a message.
unmodelled-one-node = Replication and failover: this design's broker is one node.
unmodelled-leaders = Quorum queues with leaders on different nodes: here all share one leader. The file's seed picks the next leader and how soon a cut is noticed, and the search tries no other seed.
unmodelled-partitions = A partition other than single nodes cut off from all the rest, a link that loses only some packets, and a node that never comes back.
unmodelled-exchanges = How { $exchanges } really route: headers, plugins' exchange types and the bindings that an import left out.
unmodelled-services = A service that joins two messages, or publishes only for some. Publishing before a write that then fails breaks no promise here.
unmodelled-relay = An outbox relay that is a process of its own, or that cannot read its outbox during an outage.
unmodelled-apis = An API that is slow, or that carries out only part of a call.
unmodelled-order = The order of messages, which is judged only with publisher.keys.
unmodelled-storage = A disk or a database that loses what it has committed.
unmodelled-code = Your code: each program here does exactly what its settings say, and all messages take the same time.

## The causes. Each is a title, with no full stop.

cause-no-outbox = A crash loses what was written and not yet sent
cause-no-confirms = A send fails, and no confirm was asked for
cause-not-resent = A send gets no answer, and is not repeated
cause-did-not-wait = The publisher exits before its confirms come
cause-failure-unheard = A send fails, and no handler hears of it
cause-confirmed-anyway = A send that failed is believed confirmed
cause-unroutable = A message reaches no queue
cause-no-return-listener = A message is returned, and nobody listens
cause-refused = The broker does not take a message
cause-passed-over = One queue among several misses a message
cause-nothing-publishes = Nothing publishes what a service waits for
cause-never-sent-on = A handler stops before it publishes
cause-publish-skipped = A repeat is skipped before its publish was sent
cause-not-persistent = A message is not persistent
cause-not-durable = A queue is not durable
cause-not-synced = A message is confirmed before it is safely stored
cause-expired = A message expires
cause-overflow = A full queue drops a message
cause-no-dead-letter = A failed message has nowhere to go
cause-dead-letter-stopped = A dead letter does not reach its queue
cause-destroyed-in-dead = A dead letter is destroyed where it waits
cause-destroyed = The broker destroys a message
cause-acked-on-receipt = A message is acked on receipt, before its work
cause-acked-early = The ack comes before the handler's other steps
cause-swallowed = A failure is swallowed and acked
cause-given-up-and-acked = The last failed attempt is acked
cause-call-skipped = A repeat is skipped before its call was made
cause-attempts-spent = A message uses up its attempts
cause-redelivered = A message is delivered again
cause-sent-twice = A message is sent twice
cause-checked-too-early = The check for a repeat is not atomic with the work
cause-no-key = A call is repeated with no idempotency key
cause-key-forgotten = A call is repeated after its key is forgotten
cause-retried = A retry lets a later message pass
cause-resent = A resend lets a later message pass
cause-side-by-side = Two messages with one key are handled at once
cause-never-acks = A consumer never acks
cause-no-timeout = A delivery is held with no timeout
cause-endless-retries = A message is retried for ever
cause-awaits-confirm = The publisher waits for ever for a confirm
cause-confirm-overlooked = A confirm for several messages is overlooked
cause-in-outbox = A message never leaves the outbox
cause-no-consumer = A queue has no consumer
cause-held-up = A message waits for ever for its turn
