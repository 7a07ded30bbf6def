### The measurements: their tables, and what they say of their figures.

measure-heading = { $name } ({ $unit })
measure-plot = { $name }. Enter opens the run.
# On an axis, where there is little room.
measure-thousands = { $number }k
measure-millions = { $number }M

## Four ways to wait for confirms. A column's .blank stands where it has no figure.

measure-way-off = Fire and forget
measure-way-each = Wait for each
measure-way-batch = Batch of { $size }
measure-way-window = Window of { $size }
measure-way-cut = { $way }, and then the link is cut
measure-throughput = Throughput
    .unit = messages/s
measure-confirm-latency = Confirm latency
    .unit = ms
    .blank = no confirm
measure-lost-in-cut = Lost in a cut
    .unit = messages
measure-in-doubt = In doubt after a cut
    .unit = messages
measure-real-rabbitmq = Real RabbitMQ
    .unit = messages/s
measure-of-forgetting =
    { $lost ->
        [0] Fire and forget sends { $rate } messages a second, and a cut link loses none without a word.
       *[other] Fire and forget sends { $rate } messages a second, and a cut link loses { $lost } without a word.
    }
measure-of-waiting =
    { $lost ->
        [0] Waiting for each sends { $rate } and loses none.
       *[other] Waiting for each sends { $rate } and loses { $lost }.
    }
measure-of-window =
    { $lost ->
        [0] A window of { $size } sends { $rate }, loses none, and leaves { $doubts } in doubt to send again.
       *[other] A window of { $size } sends { $rate }, loses { $lost }, and leaves { $doubts } in doubt to send again.
    }
measure-too-slow = Latency, disk write and time per publish are too long to measure: keep a confirm within 10 s.
measure-link-too-long = This link holds more than the { $most } messages that can be measured: lower the latency or the disk write.
measure-window-too-large = The largest window that can be measured is { $most }.

## The size of a window.

measure-window-corner = Size (messages)
measure-knee = A larger window stops paying at { $size }, where the broker is never idle and reads { $rate } messages a second. Past that it only puts more messages in doubt. A batch of that size reaches { $percent }% of the rate.

## Beside a real broker. $queue is RabbitMQ's word for a type of queue.

measure-source = Real figures: { $broker }, a { $queue } queue, { $time } ms round trip.
measure-source-differs = The simulator's settings differ from that set-up.
measure-fit-corner = Queue and publisher
measure-round-trip = Round trip
    .unit = ms
measure-real = Real
    .unit = messages/s
measure-simulated = Simulated
    .unit = messages/s
measure-off-by = Off by
    .unit = %
measure-fitted = { $queue } queue, fitted on the direct link: publish-cost { $publish }, sync { $sync }.

## AMPS acks. $way is one of the first four.

measure-acks-none = No acks
measure-acks-one-in = One in { $count }
measure-acks-every = Every message
measure-acks-conflated = Conflated
measure-acks-revoked = { $way }, without permission to publish
measure-acks-corner = Acks asked for
measure-ack-traffic = Ack traffic
    .unit = acks
measure-unnoticed = Lost before anyone knows
    .unit = messages
measure-ack-wait = Longest wait for an ack
    .unit = ms
    .blank = no ack
measure-acks-of-every = Asking on all { $messages } messages costs { $acks } acks, and holds the loss before anyone knows to { $lost }.
measure-acks-of-rare = { $way } cuts the acks to { $acks }, but loses { $lost }.
measure-acks-of-rare-unnoticed = { $way } cuts the acks to { $acks }, but loses { $lost } and nobody ever knows.
measure-acks-of-conflated = Conflation needs { $acks } and loses { $lost }, as a failure is not held back.
measure-acks-too-slow = Latency, disk write and conflation interval can be measured up to 10 minutes.

## The retry storm.

measure-policy-none = No backoff
    .title = A retry storm: no backoff
measure-policy-fixed = Fixed
    .title = A retry storm: fixed
measure-policy-exponential = Exponential
    .title = A retry storm: exponential
measure-policy-equal = Equal jitter
    .title = A retry storm: equal jitter
measure-policy-full = Full jitter
    .title = A retry storm: full jitter
measure-policy-decorrelated = Decorrelated jitter
    .title = A retry storm: decorrelated jitter
measure-load-corner = From (ms)
measure-unit-handlers = handlers
measure-storm-corner = Backoff
measure-attempts = Total attempts
    .unit = handler runs
measure-recovery = Time to recover
    .unit = seconds
    .blank = never
measure-dead = Dead
    .unit = messages
measure-knockdowns = Knocked down
    .unit = times
# Their three clauses come next.
measure-storm-plain = With exponential backoff alone, { $falls }, { $dead }, and { $recovery }.
measure-storm-jittered = With full jitter, { $falls }, { $dead }, and { $recovery }.
measure-storm-falls =
    { $times ->
        [0] the database is never knocked down
        [one] the database is knocked down once
       *[other] the database is knocked down { $times } times
    }
measure-storm-dead =
    { $dead ->
        [0] no message dies
        [one] { $dead } of { $messages } messages dies
       *[other] { $dead } of { $messages } messages die
    }
measure-storm-recovers = the work recovers in { $seconds } s
measure-storm-never-recovers = less than { $percent }% of the work is ever done
