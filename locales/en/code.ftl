### The Code panel. The programs themselves, with their comments, are in src/code/templates/.

code-panel = Code
code-language = Language
code-program = Program
code-extent = Show
    .key-lines = Key lines
    .whole = Whole program
code-consumer-of = Consumer of
code-service = Service
code-follow = Follow the run
code-notes = Notes on this program
code-listing =
    .publisher = The publisher in { $language }
    .consumer = The consumer in { $language }

## Where the current step is. $step is its label in the diagram.

code-step-none = Play or step to mark the line behind each event.
code-step-at =
    .shown = ▶ Line { $line }: { $step }
    .hidden = Line { $line } of the whole program: { $step }
code-step-elsewhere =
    .publisher = In the publisher: { $step }
    .consumer = In the consumer: { $step }
    .nowhere = No line: { $step }

## Where a program departs from the settings. A template picks an attribute with %note, and its facts fill the places.

code-note =
    .not-mandatory = Without mandatory, a message that reaches no queue is dropped and still confirmed. No code can tell.
    .return-listener = The sample keeps its return listener. Without one it would report a returned message as a success.
    .stops = The sample stops if its channel or connection closes. The simulated publisher reconnects and goes on.
    .no-pause = The sample does not pause while the broker blocks it.
    .waits-to-exit = The sample waits for its last confirm, although “Wait before exit” is off.
    .no-consumer = This scenario has no consumer, so the program only declares the queues.
    .copies = Run { $consumers } copies of this program.
    .timeout-stays = No queue argument switches the ack timeout off. The server's consumer_timeout applies: 30 minutes unless changed.
    .timeout-late = RabbitMQ 4.2 looks for overdue acks about once a minute, so a shorter timeout fires late.
    .classic-timeout = The sample sets no ack timeout, as RabbitMQ 4.3 refuses one on a classic queue. On 4.2 it is 30 minutes, unless a consumer-timeout policy or the server's settings change it.
    .declaring-node = A real queue starts on the node that declares it, which is the one that this program connects to. In the lab it starts on node 1.
    .transient-queue = RabbitMQ 4.3 refuses, by default, a queue that is not durable.
    .long-name = A queue name is so long that the names made from it may pass RabbitMQ's limit of 255 bytes.
    .redrive = The sample gives a redriven message one more try, even if its attempts are spent.
    .pika-confirm-timeout = pika's BlockingConnection has no confirm timeout. The sample uses that time only to give up on a broker that says it is blocked.
    .pika-multiple = With one message unconfirmed at a time, “multiple” makes no difference.
    .pika-version = BlockingConnection works in every pika 1.x. From 1.5 it warns that 2.0 will remove it.
    .pika-one-at-a-time = On the connection's only thread, the sample handles one message at a time. The simulated consumer runs several handlers at once.
    .api = The sample posts each call to API_URL, followed by the API's name. Put your own client there.
    .overtaken = On SIGTERM the sample cancels its consumer and then finishes its work. The next consumer takes over at the cancel, so it can overtake that work.
    .node-blocks = amqplib sends heartbeats from the event loop. The sample's work awaits, so it does not block them. Work that never awaits would.
    .go-blocks = amqp091-go sends heartbeats from a goroutine of its own, so no handler can block them.
    .node-multiple = amqplib always honours “multiple”, so this mistake cannot be made with it.
    .go-multiple = amqp091-go always honours “multiple”, so this mistake cannot be made with it.
    .go-heartbeat = amqp091-go cannot switch heartbeats off by itself, so the sample takes the server's interval.
    .folders-publisher = The folders are a model, with no client library. This is the same idea on a real disk, where a write that returns is the confirm.
    .folders-no-network = The sample has no network, so it leaves out confirm modes, timeouts, resends, heartbeats, the outbox and leaving early.
    .folders-length-limit = The sample leaves out the length limit.
    .folders-consumer = The folders are a model, with no client library. This is the same idea on a real disk, where the consumer also does the broker's part.
    .folders-one-consumer = The sample is one consumer that takes one message at a time. It leaves out the number of consumers, prefetch, concurrency, single active consumer, heartbeats, extending the timeout, the length limit and redrive.
    .folders-waiting = The sample waits in waiting/, not in the worker.
    .amps-not-run = Not run. This follows 60East's documentation for the AMPS Python client, and was not tried against a server.
    .amps-current-calls = The calls are those of the current client. One before version 5 may name them differently.
    .amps-no-handler = A client before version 5 has no FailedWriteHandler, so none is set.
    .amps-logged = The transaction log is in the server's configuration. This expects the topic to be logged.
    .amps-not-logged = The transaction log is in the server's configuration. This expects a server without one.
    .amps-no-resend =
        { $resends ->
            [one] The sample reports a failure and does not publish it again. The simulated publisher does, once, after { $resend_delay_s } s.
           *[other] The sample reports a failure and does not publish it again. The simulated publisher does, up to { $resends } times, { $resend_delay_s } s apart.
        }
    .amps-conflation = The sample leaves out the conflation interval: add ack_conflation={ $ack_conflation } to the logon options.
    .amps-no-heartbeats = The sample leaves out heartbeats and the pause before reconnecting.
    .amps-stops = The sample stops if it loses its connection, and leaves out heartbeats. The simulated publisher reconnects and goes on.
    .amps-no-keys = The sample leaves out the messages' keys.
    .amps-no-services = The services have no AMPS sample, so their calls, writes and publishes are not shown.
    .amps-no-consumer = There is no AMPS consumer to show. The lab models how AMPS takes a publish; its consumer side is the lab's generic queue, not an AMPS queue. Choose RabbitMQ or Folders to see these consumer settings as code.
