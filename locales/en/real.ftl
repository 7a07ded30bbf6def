### `acklab test`, which only the command has. Options, variables and what stands in backticks stay as they are.

## What is done to the programs.

real-fault-none = No fault.
real-fault-cut-publish = The publisher's connection is cut while the message is on the wire.
real-fault-cut-confirm = The publisher's connection is cut while the confirm is on the wire.
real-fault-nack = The broker turns the publish away, as a full queue does.
real-fault-unroutable = The publish reaches no queue, as when a binding is missing.
real-fault-duplicate = The same message is published twice.
real-fault-cut-delivery = The worker's connection is cut while the delivery is on the wire.
real-fault-cut-ack = The worker's connection is cut while its ack is on the wire.
real-fault-kill-after-delivery = The worker is killed just after the delivery.
real-fault-kill-midway = The worker is killed midway through its work.
real-fault-kill-after-ack = The worker is killed just after its ack.
real-fault-kill-before-ack = The worker is killed with its ack held back from the broker.
real-fault-in-queue = { $fault } ({ $queue })

## Why a fault is not applicable.

real-absent-confirms = The publisher asks for no confirms, so there is none to lose.
real-absent-acks = The worker uses automatic acks, so it sends none.
real-absent-alternate = The exchange has an alternate exchange, which takes what no binding matches.
real-absent-work = The work was not seen to take { $time }, which is too short for a kill midway.
real-absent-moment = The moment for this fault did not come.

## What is wrong with a program, and what to change.

real-flaw-no-confirms = The publisher does not ask for confirms.
    .fix = Turn on publisher confirms. Wait for the confirm, and send again or fail if it does not come.
real-flaw-ignores-failure = The publisher reported success with no confirm.
    .fix = Wait for the confirm. After a nack or a lost connection, send again or fail.
real-flaw-not-mandatory = The publisher does not set `mandatory`.
    .fix = Publish with `mandatory` and confirms, and fail when the message is returned. Or give the exchange an alternate exchange.
real-flaw-ignores-return = The publisher reported success for a message that was returned.
    .fix = Listen for returns, and wait for the confirm, which comes after a return. Fail if the message came back.
real-flaw-auto-ack = The worker uses automatic acks, so the message is acked before its work.
    .fix = Turn automatic acks off, and ack once the work is committed.
real-flaw-early-ack = The worker acked before its work.
    .fix = Ack only once the work is committed.
real-flaw-skips-unfinished = The worker took unfinished work for done.
    .fix = Record the message's id in the same transaction as the work, not before it. Do not skip a message because it is marked as redelivered.
real-flaw-acks-without-work = The worker acked without doing its work.
    .fix = Ack only once the work is committed, and reject the message when the work fails.
real-flaw-rejects = The worker rejected the message, and no queue kept it.
    .fix = Requeue it, or give the queue a dead-letter exchange with a queue behind it.
real-flaw-queue-forgets = The queue did not keep the message.
    .fix = Use a queue that is neither exclusive nor auto-delete, and do not purge it at start-up. Give it a dead-letter exchange if it has a TTL or a delivery limit.
real-flaw-not-idempotent = The worker did the work again for a message that it had already done.
    .fix = Make it idempotent: record the message's id under a unique key, in the same transaction as the work. A publisher must resend with the same id.

## Parts of an explanation, beside those of why.ftl. m1 is the run's one message.

real-why-replayed = The broker got m1 twice, as it does when a publisher resends after a lost confirm.
real-why-resent = The publisher sent m1 more than once.
real-why-repeated =
    { $deliveries ->
        [one] m1 was delivered once, and its work was done { $count } times.
       *[other] m1 was delivered { $deliveries } times, and its work was done { $count } times.
    }
real-why-auto-ack = With automatic acks the broker deleted m1 as it sent it, and its work was never done.
real-why-skipped = The first delivery of m1 ended before its work was done. The consumer acked a later one and did no work, so the broker deleted it.
real-why-no-work = The consumer acked m1, so the broker deleted it, but its work was never done.
real-why-vanished = No consumer acked m1, yet no queue had it at the end.
real-why-set-aside = m1 was set aside, and its work was not done.
real-so-exit-zero = The publisher exited with 0 all the same.
real-so-exit-error = The publisher exited with an error, so its caller knows.
real-kept-in = It is still in { $queues }.
real-needed-restart = The worker did not consume again by itself, so acklab restarted it.

## The report.

real-title = Real programs under faults
real-verdict-holds = holds
real-verdict-lost = lost
real-verdict-twice = done twice
real-verdict-not-applicable = not applicable
real-verdict-undecided = undecided
real-headline-holds =
    { $count ->
        [one] Nothing was lost or done twice under { $count } fault.
       *[other] Nothing was lost or done twice under { $count } faults.
    }
real-headline-breaks =
    { $count ->
        [one] { $count } fault breaks a promise.
       *[other] { $count } faults break a promise.
    }
real-headline-undecided =
    { $count ->
        [one] There is no verdict, as { $count } run could not be judged.
       *[other] There is no verdict, as { $count } runs could not be judged.
    }
real-headline-nothing = There is no verdict, as none of the chosen faults applies to these programs.
real-coverage =
    { $runs ->
        [one] { $runs } run on RabbitMQ { $version }, with one message and no fault.
       *[other] { $runs } runs on RabbitMQ { $version }, each with one message and at most one fault.
    }
real-breaks = That breaks { $promise }.
real-repeat = To repeat one alone, add `--kinds { $fault }`.
real-column-fault = Fault
real-column-verdict = Verdict
real-column-why = What happened
real-every-run = Every run
real-unseen-work = The proxy sees frames, and not the work. A write is drawn where `--effects` first showed it, and the times of writes are not exact.
real-needs-script = Playing a run needs JavaScript.
real-play = Play
real-pause = Pause
real-back = Step back
real-forward = Step forward
real-step = Step
real-watch = Watch { $fault }

## Progress.

real-progress-first = Running the programs with no fault.
real-progress-planned =
    { $runs ->
        [one] That works. { $runs } run with a fault comes next.
       *[other] That works. { $runs } runs with a fault come next, { $jobs } at a time.
    }
real-progress-finished = { $number } of { $runs }: { $fault }
real-progress-retrying = { $fault } could not run beside the others, so it is run alone.

## Why the programs could not be tested.

real-interrupted = Interrupted.
real-left-behind = The virtual host { $vhost } could not be deleted. Delete it with `rabbitmqctl delete_vhost { $vhost }`.
real-system = The system refused: { $cause }
real-unknown-kind = --kinds: there is no fault `{ $word }`; the nearest is `{ $nearest }`. The faults are { $faults }.
real-too-many-workers = --worker can be given at most { $count } times.
real-bad-report-name = a report's name ends in .html, .xml, .md, .json or .txt
real-no-report-folder = there is no such folder
real-bad-duration = give a time with its unit, such as 500ms or 30s, of at most an hour
real-bad-broker-url = --broker takes a URL such as amqp://user:password@localhost:5672. In a password, write / as %2F, ? as %3F and # as %23.
real-bad-management-url = --management takes a URL such as http://localhost:15672.
real-tls = The proxy does not speak TLS. Use a test broker's amqp:// and http:// addresses.
real-speaks-http = The port in --broker speaks HTTP, so it may be the management API's. AMQP is usually on port 5672.
real-no-broker = No RabbitMQ answers at { $address } ({ $cause }). Check the address, which --broker sets, or start one with `docker run --rm -p 127.0.0.1:5672:5672 -p 127.0.0.1:15672:15672 rabbitmq:4-management`.
real-no-management = No RabbitMQ management API answers at { $address } ({ $cause }). Turn it on with `rabbitmq-plugins enable rabbitmq_management`, or give its address with --management.
real-login-refused = The broker refused the login of “{ $user }”. Check the user and the password in --broker.
real-not-administrator = The management API refused “{ $user }”. Check the password, and that the user has the administrator tag, which making a virtual host needs.
real-different-brokers = The broker does not open the virtual host that the management API has made. Check that --broker and --management name the same broker.
real-refused = The broker refused { $request }: { $cause }
real-no-answer = The broker did not answer { $request } in time.
real-broker-lost = The connection to the broker was lost: { $cause }
real-worker-exited = Worker { $number } exited before the message was published. A --worker command must keep running, in the foreground.
real-never-connected = Worker { $number } did not connect within { $time }. It must connect to the address in AMQP_URL. If it is slow to start, raise --timeout.
real-never-consumed = Worker { $number } connected, but did not consume within { $time }. It must declare its queue, unless --definitions does.
real-publisher-failed = The --publish command failed with no fault. It must exit with 0 once it has sent the message.
real-nothing-published = The --publish command exited with 0, but the proxy saw no publish. It must connect to the address in AMQP_URL.
real-nothing-delivered = With no fault, the message reached no worker. Check that its exchange and routing key lead to the worker's queue.
real-effects-failed = The --effects command failed.
real-effects-hung = The --effects command did not end within { $time }.
real-effects-before-work = The --effects command printed the id before anything was published. It must print it only for work that was done.
real-effects-shrank = The --effects command printed fewer lines than before. It is run several times, so it must only read, and a worker must not clear its records when it starts.
real-no-effect = With no fault, a worker got the message, but --effects printed no line with ACKLAB_ID within { $time }. The publisher must put that id in the body, and the worker must record it.
real-several-effects = With no fault, --effects printed { $count } lines with ACKLAB_ID. It must print one for each time that the work was done.
real-publisher-runs = The --publish command was still running after { $time }.
real-not-consuming = A worker was still not consuming after { $time }.
real-unacked = A delivery was still unacknowledged after { $time }. If the work takes that long, raise --timeout.
real-busy = The run did not come to rest: messages kept coming, or stayed in a worker's queue.
real-output = The end of its output:
