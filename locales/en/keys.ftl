### The keys of a scenario file: the label of each, and its help.

## scenario

key-scenario-title = Title
    .help = What the run shows.
key-scenario-about = About
    .help = A line or two under the title.
key-scenario-seed = Seed
    .help = Decides the jitter.
key-scenario-network = Network
    .help = The links.
key-scenario-broker = Broker
    .help = The broker and its work queue.
key-scenario-publisher = Publisher
    .help = The program that publishes.
key-scenario-amps = AMPS
    .help = The AMPS client and server.
key-scenario-consumer = Consumer
    .help = The program that does the work.
key-scenario-database = Database
    .help = Where the work is written.
key-scenario-names = Names
    .help = What things are called.
key-scenario-view = View
    .help = What the lab shows.
key-scenario-check = Check
    .help = What the finder looks for.
key-scenario-exchange = Exchanges
    .help = An exchange.
key-scenario-queue = Queues
    .help = A queue, in place of the one work queue.
key-scenario-binding = Bindings
    .help = A binding.
key-scenario-service = Services
    .help = A consumer with its own queue, dead/ and database, in place of the one consumer. It also takes any key of [consumer].
key-scenario-api = APIs
    .help = Something outside that a service calls, such as a card processor.
key-scenario-action = Actions
    .help = A fault, or something that an operator does.
key-scenario-expect = Expectations
    .help = What the run should show.
key-scenario-step = Steps
    .help = A remark at which the run pauses.
key-scenario-question = Questions
    .help = A question for the learner.
key-scenario-task = Tasks
    .help = A goal that ticks itself.
key-scenario-chapter = Chapters
    .help = One part of a story, with its own few controls.

## network

key-network-latency = Latency
    .help = One way, on every link.
key-network-heartbeat = Heartbeat
    .help = A silent link is given up after two to three of these. RabbitMQ suggests 60 s.
key-network-reconnect = Reconnect after
    .help = The pause before each attempt to connect again.

## broker

key-broker-kind = Broker
    .help = RabbitMQ is checked against recordings of 4.2.5. AMPS follows its documentation; no server was run. Folders follows Amazon SQS's documentation.
key-broker-queue-type = Queue type
    .help = Quorum syncs to disk before it confirms. Classic, RabbitMQ's default, does not.
key-broker-durable = Durable queue
    .help = Off: a restart deletes the queue, and RabbitMQ 4.3 refuses to declare it. A quorum queue is always durable.
key-broker-binding = Binding
    .help = The keys that reach the queue: * is one word, # any number.
key-broker-max-length = Length limit
    .help = The most messages that may wait in the queue.
key-broker-overflow = When full
    .help = Which message gives way. RabbitMQ's default drops the oldest.
key-broker-dead-letter = Dead-lettering
    .help = Moves what is given up on to dead/. Off: RabbitMQ destroys it, as by default; the other brokers keep retrying.
key-broker-dead-queue = Dead-letter queue bound
    .help = Off: the dead-letter exchange has no queue behind it.
key-broker-redrive-resets = Redrive resets attempts
    .help = Off: a redriven message keeps its spent attempts.
key-broker-sync = Disk write
    .help = How long one write to disk takes.
key-broker-publish-cost = Time per publish
    .help = How long the broker takes to read each publish.

## publisher

key-publisher-messages = Messages
    .help = How many to publish.
key-publisher-confirms = Confirm mode
    .help = Each publish gets a confirm or a nack. RabbitMQ's default is off.
key-publisher-window = Window or batch size
    .help = The most messages that may be unconfirmed at once.
key-publisher-mandatory = Mandatory
    .help = Without it, what matches no queue is dropped, and still confirmed. RabbitMQ's default is off.
key-publisher-persistent = Persistent
    .help = Asks that a message survive a restart. RabbitMQ's default is off, and a classic queue then discards it; a quorum queue keeps it anyway.
key-publisher-exchange = Exchange
    .help = Where the publisher sends. Empty is the default exchange.
key-publisher-routing-key = Routing key
    .help = Must match the queue's binding.
key-publisher-ttl = Message TTL
    .help = A message that waits this long in a queue expires.
key-publisher-confirm-timeout = Confirm timeout
    .help = How long to wait for a confirm. Most clients wait for ever.
key-publisher-resend = Resend if unconfirmed
    .help = After a nack, error or timeout, not a return. RabbitMQ's own clients leave this to you; some wrappers do it.
key-publisher-resends = Resends
    .help = How often to resend before giving up.
key-publisher-resend-delay = Resend after
    .help = The pause after a nack or a refusal.
key-publisher-outbox = Outbox
    .help = Saves each message with the publisher's own write, and keeps it until it is confirmed, so that it survives a crash.
key-publisher-interval = Time between messages
    .help = The pause between two new messages. With AMPS, which never waits for an ack, it starts at 1 ms.
key-publisher-return-listener = Return listener
    .help = Off, as in a new client: a returned message reaches no code.
key-publisher-honour-multiple = Honour “multiple”
    .help = One ack can cover every earlier publish. Off: only the last one counts.
key-publisher-pause-when-blocked = Pause when blocked
    .help = Sends nothing more until the broker says that it reads again.
key-publisher-wait-before-exit = Wait before exit
    .help = Off: the program exits after its last publish, and what is still on the wire is gone.
key-publisher-keys = Keys
    .help = Whose message each is, as in ann, ann, bo. The list repeats as needed. Order counts only within a key.

## consumer

key-consumer-count = Consumers
    .help = How many share the queue.
key-consumer-ack = Acknowledge
    .help = The ack tells the broker that it may delete the message.
key-consumer-prefetch = Prefetch
    .help = Unacknowledged messages per consumer. 0, RabbitMQ's default, is no limit.
key-consumer-work = Work time
    .help = From the handler's start to its database write.
key-consumer-timeout = Ack timeout
    .help = How long the broker waits for an ack, before it takes the message back. RabbitMQ's default is 30 min, SQS's 30 s. RabbitMQ 4.2 closes the channel and spends a delivery; 4.3 cancels the consumer, spends none, and has no timeout on a classic queue.
key-consumer-attempts = Attempts
    .help = Deliveries before dead/. RabbitMQ's default is 21 (quorum) or no limit (classic), and 4.3 counts neither a nack nor a timeout. SQS has no limit until a redrive policy sets one.
key-consumer-backoff = Backoff
    .help = The wait after a failure. RabbitMQ 4.2 needs wait queues for it; a 4.3 quorum queue can delay a retry itself.
key-consumer-backoff-base = Backoff base
    .help = The fixed wait. An exponential wait is this, doubled for each failure.
key-consumer-backoff-cap = Backoff cap
    .help = The longest wait.
key-consumer-jitter = Jitter
    .help = Makes waits random, so that retries do not arrive together.
key-consumer-idempotent = Idempotent
    .help = Records each message's id, and skips work that is already done.
key-consumer-idempotency = Id is recorded by
    .help = Atomic: in the transaction that does the work. Otherwise a crash or a second handler can come between.
key-consumer-on-failure = On failure
    .help = What the handler does when its work fails. RabbitMQ 4.3 counts a requeue as an attempt only if it is a reject, not a nack.
key-consumer-backoff-in = Backoff waits in
    .help = A worker that sleeps keeps its prefetch slot, and the ack timeout runs on.
key-consumer-extend = Extend the timeout
    .help = A running handler renews its timeout when half of it is gone.
key-consumer-concurrency = Handlers at once
    .help = In one consumer. Other deliveries wait in its buffer, while their ack timeouts run.
key-consumer-blocks-heartbeats = Blocks heartbeats
    .help = A running handler keeps the client from sending heartbeats, as one does on the thread of pika's BlockingConnection.
key-consumer-on-give-up = On giving up
    .help = What the handler does when its last attempt has failed.
key-consumer-on-repeat = On a repeat
    .help = What the handler does with a message that it knows to be done.
key-consumer-single-active = Single active consumer
    .help = One consumer of the queue gets every message. Another takes over when that one leaves.
key-consumer-shutdown = On a deploy
    .help = A consumer that is told to stop begins no more messages. To finish, it first cancels its subscription, which lets a standby take over at once. To abandon, it just exits.
key-consumer-grace = Grace period
    .help = A consumer that has not stopped by then is killed. Kubernetes allows 30 s by default.

## service

key-service-name = Name
    .help = Also the name of its queue.
key-service-on = On
    .help = The routing key that it takes, in which * stands for one word and # for any number. Omitted: broker.binding.
key-service-steps = Steps
    .help = What its handler does, in order: "call API", "write", "publish KEY" and "ack".
key-service-outbox = Outbox
    .help = The write records each publish in the same transaction, and a relay sends it. Off: a publish is sent where it stands.

## api

key-api-name = Name
    .help = What a step calls it.
key-api-idempotency-key = Idempotency key
    .help = With a key, a repeated call has no effect. A time is how long the API remembers one. "none" is an API that takes none, such as email.
key-api-may-repeat = May repeat
    .help = A call that takes effect twice is accepted, as a second email often is, and breaks no promise.

## database

key-database-capacity = Capacity
    .help = Handlers that it can serve at once. One more knocks it down.
key-database-recovery = Recovery time
    .help = How long it stays down after an overload.

## amps

key-amps-client = Client
    .help = HA keeps each message in a publish store until a persisted ack. Plain keeps nothing and asks for nothing.
key-amps-transaction-log = Transaction log
    .help = Messages survive a restart, and one persisted ack covers many.
key-amps-request-ack = Request an ack
    .help = When your own code asks: first is the first message to a topic, and a number N is every Nth. A publish store always asks for persisted.
key-amps-handler = Handler
    .help = Hears of a failure only if an ack was asked for. FailedWriteHandler needs client 5.
key-amps-version = Client version
    .help = Before 5, only a completed ack reaches your code, and only in the last-chance handler.
key-amps-ack-conflation = Conflation interval
    .help = How often a server with a transaction log sends its merged ack.

## exchange

key-exchange-name = Name
    .help = Its name.
key-exchange-type = Type
    .help = How it matches a key to a binding. A binding here asks for no headers, so a headers exchange takes them all.
key-exchange-alternate = Alternate exchange
    .help = Gets what no binding matches.
key-exchange-real-type = Real type
    .help = What it is on your broker, if that is not its type here. Only the Route panel reads it.
key-exchange-bindings-left-out = Bindings left out
    .help = How many more it has on your broker. Only the Route panel reads it.

## queue

key-queue-name = Name
    .help = Its name.
key-queue-type = Type
    .help = As broker.queue-type.
key-queue-durable = Durable
    .help = As broker.durable.
key-queue-consumers = Consumers
    .help = With 0, a queue with a TTL is a wait queue, and one that only dead letters reach is dead/.
key-queue-max-length = Length limit
    .help = As broker.max-length.
key-queue-overflow = When full
    .help = As broker.overflow.
key-queue-ttl = TTL
    .help = A message that waits this long expires.
key-queue-dead-letter = Dead-lettering
    .help = With consumers and no dead-letter-exchange, the lab adds the queue NAME.dead.
key-queue-dead-letter-exchange = Dead-letter exchange
    .help = Where dead letters go. Empty is the default exchange.
key-queue-dead-letter-key = Dead-letter key
    .help = Their routing key. Omitted: their own.
key-queue-at-least-once = At-least-once
    .help = A quorum queue with reject-publish holds a dead letter until a queue takes it.
key-queue-delivery-limit = Delivery limit
    .help = Requeues that a quorum queue allows. Omitted: consumer.attempts less one. RabbitMQ 4.3 does not count a nack or a timeout.
key-queue-consumer-timeout = Consumer timeout
    .help = Omitted: consumer.timeout. On RabbitMQ 4.3 only a quorum queue has one.
key-queue-single-active = Single active consumer
    .help = Omitted: consumer.single-active.

## binding

key-binding-exchange = Exchange
    .help = The source.
key-binding-queue = Queue
    .help = The queue that it feeds.
key-binding-to-exchange = To exchange
    .help = The exchange that it feeds, in place of a queue.
key-binding-key = Key
    .help = The key or pattern.

## action

key-action-do = Do
    .help = What happens.
key-action-message = Message
    .help = The message whose moment it waits for, or that it happens to.
key-action-when = When
    .help = The moment. Omitted with a message: the action's usual one.
key-action-at = At
    .help = A time, in place of a moment.
key-action-occurrence = Occurrence
    .help = Which time that the moment is reached.
key-action-for = For
    .help = How long it lasts: 1s, or for a stall or a slow network just long enough to be noticed. A cut link stays down this long.
key-action-consumer = Consumer
    .help = Which consumer. Omitted: the one that has the message, or else the first.
key-action-service = Service
    .help = The service that it happens to, and whose moment it waits for. `consumer` then counts within it.
key-action-api = API
    .help = The API that is down or whose reply is lost, and whose call the moment `called` waits for.
key-action-queue = Queue
    .help = The queue to unbind. Omitted: all that the exchange feeds.
key-action-mends = Mends
    .help = A `fix` mends only the faults among this many first actions. Omitted: all.

## expect

key-expect-message = Message
    .help = Omitted: every message.
key-expect-queue = Queue
    .help = One queue's line. Omitted: the message as a whole.
key-expect-service = Service
    .help = One service's line.
key-expect-api = API
    .help = With it, `worked` is how often a call of that API took effect.
key-expect-believed = Believed
    .help = The publisher's last word.
key-expect-fate = Fate
    .help = What became of it.
key-expect-worked = Worked
    .help = Times that its work was done.
key-expect-deliveries = Deliveries
    .help = Times that it was sent to a consumer.
key-expect-before = Before
    .help = Its work was first done before that of the message with this number.
key-expect-why = Why
    .help = Words that the explanation contains.

## names

key-names-publisher = Publisher
    .help = Its name.
key-names-broker = Broker
    .help = Its name.
key-names-consumer = Consumer
    .help = Its name.
key-names-database = Database
    .help = Its name.
key-names-messages = Messages
    .help = Names for the first messages, in place of m1, m2 and so on.

## view

key-view-controls = Controls
    .help = The settings to show, such as "publisher.mandatory". Omitted: all.
key-view-faults = Buttons
    .help = The actions that get a button. Omitted: all.
key-view-panels = Panels
    .help = The panels to show. Omitted: all.
key-view-lanes = Lanes
    .help = The participants to draw: `publisher`, `broker`, `consumer`, `database`. Omitted: all.
key-view-diagram = Diagram
    .help = Off leaves only the stage.
key-view-autoplay = Autoplay
    .help = Plays once it is on screen.
key-view-language = Language
    .help = A tag such as "cs". Omitted: the nearest `lang` of the page around the lab.
key-view-theme = Theme
    .help = Light, dark or as the page around it.
key-view-fold = Fold
    .help = Folds the uneventful stretches of a long run.
key-view-quiz = Quiz
    .help = Shows only the questions, until one offers a run.
key-view-chart = Chart
    .help = Shows this chart in place of the lab.
key-view-compare = Compare
    .help = Shows a second set-up beside this one, with changes such as "consumer.ack=never".

## check

key-check-promises = Promises
    .help = Of all-done, no-loss, no-duplicates, no-stuck and in-order. Omitted: all.
key-check-faults = Faults
    .help = The kinds of fault to try. Omitted: all.

## guide

key-guide-say = Say
    .help = Its words.
key-guide-why = Why
    .help = Shown afterwards.
key-guide-set = Set
    .help = Its run's changes, such as "consumer.ack=never".
key-guide-action = Actions
    .help = What its run adds.
key-guide-expect = Expectations
    .help = What the run should show.

## step

key-step-message = Message
    .help = Omitted: any.
key-step-when = When
    .help = The moment.
key-step-service = Service
    .help = The service whose moment it waits for. Omitted: any.
key-step-at = At
    .help = A time, in place of a moment.

## question

key-question-ask = Ask
    .help = The question.
key-question-answer = Answers
    .help = If none is `right`, the run decides.

## answer

key-answer-right = Right
    .help = Marks a right answer.

## task

key-task-goal = Goal
    .help = What to achieve.
key-task-needs = Needs
    .help = What must show it met.

## chapter

key-chapter-title = Title
    .help = What goes wrong in it.
key-chapter-move = Moves
    .help = A switch if it has `set`, or a button if it has `action`. The last one wins the chapter.
key-move-label = Label
    .help = The words on its control.
key-move-help = Help
    .help = A line under those words.
key-move-say = Say
    .help = What its run comes to, in one sentence.
