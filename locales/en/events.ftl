### Each event of a run: its label in the diagram, a sentence that says what happened, and the reason for it.
### An event without a label gets no row.
###
### These places can stand in any message here, in why.ftl and faults.ftl, and in a broker's own file:
###   $message                                 one or more messages, as in "m1, m2"; $count says how many
###   $publisher $broker $consumer $database   a node within a sentence; with a capital, at its start
###   $who                                     the node that the event concerns, likewise
###   $queue $time $number                     as the event has them
###   $api $other                              an API, and a message that overtook
###   $on $nearest-key                         the key that a service takes, and the published one most like it
###   $queues                                  "listed" if the file names its queues, and otherwise "one"
###   any setting's key, such as $routing-key  its value, as a file spells it

## How a node is mentioned, unless the author has named it.

mention-publisher = the publisher
    .start = The publisher
mention-broker = the broker
    .start = The broker
mention-consumer = the consumer
    .start = The consumer
mention-database = the database
    .start = The database
mention-nth-consumer = consumer { $number }
    .start = Consumer { $number }
mention-any-consumer = a consumer
    .start = A consumer
title-nth = { $name } { $number }
title-database = { $service } DB
mention-own-database = the database of { $service }
    .start = The database of { $service }
title-shared = { $name } ×{ $count }
messages-copies = { $message } ×{ $copies }
messages-and-more = { $first } and { $more } more

## Under a node's name.

status-broker = { "" }
status-publisher =
    { $confirms ->
        [off] no confirms
       *[on] { $number } unconfirmed
    }

## Rows that tell of no one event.

row-wait = { $time } later
    .sentence = { $time } later.
    .reason = Nothing happens until a timer runs out.
row-fold = { $rows } more steps
row-fold-of = { $rows } more steps, { $messages }
row-fold-with-losses = { $rows } more steps, { $messages }: { $lost } lost
row-fold-sentence = { $label }.
row-fold-reason = They are folded because each message fares as the one before it.
# Where a message has copies in several queues, says whose copy ends here.
row-in-queue = { $queue }: { $words }
# Where several consumers share a lifeline.
row-of-consumer = { $label } · c{ $number }

## Events.

event-resent =
    .label = resend { $message }
    .sentence = { $Publisher } sends { $message } again.
    .reason = If the first copy did arrive, there will be two.
event-published =
    .label = publish { $message }
    .sentence = { $Publisher } publishes { $message }.
    .reason = It keeps the message until a confirm comes.
event-published-plain =
    .label = publish { $message }
    .sentence = { $Publisher } publishes { $message }.
    .reason = No confirm will come, so its code takes it for sent.
event-kept =
    .label =
        { $count ->
            [one] { $message } waits in the store
           *[other] { $message } wait in the store
        }
    .sentence =
        { $count ->
            [one] { $message } goes into the publish store.
           *[other] { $message } go into the publish store.
        }
    .reason = There is no connection, so it will be sent after the next logon.
event-heard-confirm =
    .label = { $message } confirmed
    .sentence = { $Publisher } counts { $message } as safely sent.
    .reason = That is all that a confirm says: nothing about a queue, or the work.
event-heard-return =
    .label = { $message } came back
    .sentence = { $Publisher } learns that { $message } reached no queue.
    .reason = Sending it again would not help, so it reports a failure.
event-heard-nack =
    .label = { $message } nacked
    .sentence =
        { $count ->
            [one] { $Publisher } learns that { $message } was not accepted.
           *[other] { $Publisher } learns that { $message } were not accepted.
        }
    .reason = It can send it again, or raise an alert.
event-heard-refusal =
    .label = { $message } refused
    .sentence = { $Publisher } counts { $message } as refused.
    .reason = It got an error, and no confirm.
event-ack-overlooked =
    .label = ack for { $message } overlooked
    .sentence = { $Publisher } overlooks the ack for { $message }.
    .reason = It was marked multiple, and only its last number was counted.
event-return-unheard =
    .label = no listener: return ignored
    .sentence =
        { $count ->
            [one] { $message } comes back, and no code listens.
           *[other] { $message } come back, and no code listens.
        }
    .reason = Mandatory does not make publish fail; it needs a return listener.
event-success-unheard =
    .label = ack for { $message } reaches no code
    .sentence = The ack for { $message } reaches no handler.
    .reason = Without a store, only a last-chance handler gets an ack for a success.
event-failure-unheard =
    .label = failure of { $message } reaches no code
    .sentence = The failure ack for { $message } reaches no handler.
    .reason = The program goes on as if all were well.
event-confirm-timeout =
    .label = no confirm in time: { $message }
    .sentence = The wait for the confirm of { $message } runs out.
    .reason = No confirm means unknown: { $broker } may well have it.
event-outbox-keeps =
    .label = outbox keeps { $message }
    .sentence = The outbox keeps { $message }.
    .reason = What is on disk survives the crash, and is sent after it.
event-in-doubt =
    .label = in doubt: { $message }
    .sentence = { $Publisher } cannot tell what became of { $message }.
    .reason = The connection went before the answer came.
event-gave-up =
    .label = gives up on { $message }
    .sentence = { $Publisher } gives up on { $message }.
    .reason = Its code knows, and can raise an alert.
event-forgotten =
    .label = forgets { $message }
    .sentence = { $Publisher } forgets { $message }.
    .reason = It was unconfirmed, and nothing will send it now.
event-publish-lost =
    .sentence = The publish of { $message } is lost on the wire.
event-delivery-lost =
    .sentence = The delivery of { $message } is lost on the wire.
event-answer-lost =
    .sentence =
        { $count ->
            [one] The answer about { $message } is lost on the wire.
           *[other] The answer about { $message } are lost on the wire.
        }
event-received =
    .sentence = { $Broker } reads { $message }.
event-stored-transient =
    .label = queue { $message }, not durable
    .sentence = { $Broker } has { $message }, and has not made it durable.
    .reason = A restart would lose it.
event-stored-unsynced =
    .label = route + write { $message }
    .sentence = { $Broker } has written { $message }, but not synced it.
    .reason = A restart keeps it; a power loss soon after does not.
event-stored =
    .label = store { $message }
    .sentence = { $Broker } has written { $message } to disk.
    .reason = From here it is the broker's responsibility.
event-redelivering =
    .label = redeliver { $message }
    .sentence =
        { $count ->
            [one] { $message } is on its way to { $consumer } again.
           *[other] { $message } are on its way to { $consumer } again.
        }
    .reason = { $Broker } has had no ack for finished work, so it cannot let go.
event-delivering-from =
    .label = deliver { $message } from { $queue }
    .sentence = { $queue } delivers { $message } to { $consumer }.
    .reason = It keeps its copy until the ack comes.
event-delivering =
    .label = deliver { $message }
    .sentence = { $Broker } delivers { $message } to { $consumer }.
    .reason = It keeps its copy in processing/ until the ack comes.
event-extended =
    .sentence = The timeout of { $message } is renewed for { $time }.
event-stale-ack =
    .label = stale ack: nothing changes
    .sentence = A late ack changes nothing.
    .reason = The message has moved on since. SQS leaves this case open; ignoring it is our choice.
event-closed-forbidden =
    .label = close 403 ACCESS_REFUSED
    .sentence = { $Broker } closes the channel with a 403.
    .reason = There is no nack: what was unconfirmed stays so.
event-closed-not-found =
    .label = close 404 NOT_FOUND
    .sentence = { $Broker } closes the channel with a 404.
    .reason = There is no nack and no return: what was unconfirmed stays so.
event-closed-timeout =
    .label = close 406: ack timeout
    .sentence = { $Broker } closes the channel of { $who } with a 406.
    .reason = One delivery went unacked too long, and all of the channel's are requeued. RabbitMQ 4.3 cancels only that consumer.
event-blocked =
    .label = connection.blocked
    .sentence = { $Broker } stops reading from { $who }.
    .reason = Publish calls raise no error; they just get no answer.
event-unblocked =
    .label = connection.unblocked
    .sentence = { $Broker } reads from { $who } again.
    .reason = All that waited is handled now, in order.
event-logged-on-empty =
    .label = logon ack: has nothing
    .sentence = The logon ack says that no log has anything from this client.
    .reason = An HA client replays all of its store.
event-logged-on =
    .label = logon ack: has up to { $number }
    .sentence = The logon ack says that the log has everything up to number { $number }.
    .reason = An HA client drops those from its store, and replays only the rest.
event-delivered =
    .sentence = { $Consumer } starts on { $message }.
event-skipped =
    .label = { $message } seen: skip
    .sentence = { $Consumer } finds { $message } already done.
    .reason = Its id is in { $database }, so the work is not repeated.
event-worked =
    .label = write { $message }
    .sentence = { $Consumer } does the work for { $message }.
    .reason = This is the side effect. { $Broker } knows nothing of it.
event-poisoned =
    .label =
        { $count ->
            [one] { $message } fails
           *[other] { $message } fail
        }
    .sentence = The work for { $message } fails.
    .reason = It is poison: waiting will not help.
event-attempts-spent =
    .label = { $message }: no attempt left
    .sentence =
        { $count ->
            [one] { $message } arrives with its attempts spent.
           *[other] { $message } arrive with its attempts spent.
        }
    .reason = The redrive kept the count, so no work is tried.
event-write-failed =
    .label =
        { $count ->
            [one] write { $message } fails
           *[other] write { $message } fail
        }
    .sentence = The write for { $message } fails.
    .reason = { $Database } is down.
event-hung =
    .label = handler hangs on { $message }
    .sentence = The handler for { $message } will never return.
    .reason = The connection is fine, so only a timeout can notice.
event-interrupted =
    .sentence = The handler for { $message } dies with its process.
event-held-at-exit =
    .sentence = { $Consumer } still has { $message } when its process ends.
event-cannot-settle =
    .label = cannot ack { $message }
    .sentence = { $Consumer } cannot settle { $message }.
    .reason = Its channel has gone, and a delivery tag dies with its channel.
event-sleeping =
    .label = sleeps { $time }
    .sentence = { $Consumer } sleeps { $time } before it tries { $message } again.
    .reason = It keeps its prefetch slot meanwhile, and the ack timeout runs on.
event-buffered =
    .label = { $message } in the buffer
    .sentence = { $Consumer } has no free handler for { $message }.
    .reason = A delivery waits in its memory, while the ack timeout runs.
event-discarded =
    .label = { $message } dropped from the buffer
    .sentence = { $Consumer } drops { $message } from its buffer.
    .reason = Its channel has gone, and { $broker } has requeued all that was unacked on it.
event-called =
    .label = call for { $message }
    .sentence = { $Consumer } calls { $api } for { $message }, and it takes effect.
    .reason = No transaction covers this call, so nothing can undo it.
event-call-repeated =
    .label = call for { $message }: key seen
    .sentence = { $Consumer } calls { $api } again for { $message }, with no effect.
    .reason = { $api } remembers the idempotency key, and repeats its first answer.
event-call-failed =
    .label = call for { $message } fails
    .sentence = The call to { $api } for { $message } fails.
    .reason = { $api } is down.
event-reply-lost =
    .label = no reply from { $api }: { $message }
    .sentence = The reply from { $api } for { $message } is lost.
    .reason = The call took effect, but { $consumer } cannot tell that from a failure.
event-step-failed =
    .label = step for { $message } fails
    .sentence = A step for { $message } fails.
    .reason = It needed an answer from { $broker }, and got an error or none.
event-recorded =
    .label = outbox: { $routing-key } { $message }
    .sentence = The write also puts “{ $routing-key }” for { $message } in the outbox of { $publisher }.
    .reason = Both are in one transaction, so there is never one without the other.
event-published-onward =
    .label = { $routing-key } { $message }
    .sentence = { $Publisher } publishes “{ $routing-key }” for { $message }.
    .reason = It has the same id each time that it is sent, so the next service can tell a repeat.
event-unheeded =
    .label = nobody takes { $routing-key }
    .sentence = No service takes “{ $routing-key }”.
    .reason = The chain ends here, so nothing is lost.
event-set-aside =
    .label = relay sets { $message } aside
    .sentence = The relay of { $publisher } reports that it cannot send { $message }.
    .reason = The outbox keeps it, and it is sent again after a Fix.
event-starved =
    .sentence = { $Broker } takes the consumer that holds { $message } for dead.
event-connection-starved =
    .label = no heartbeats: connection closed
    .sentence = { $Broker } closes the connection of { $who }.
    .reason = A handler has the client's only thread, so no heartbeat was sent. It will notice only when the handler returns.
event-stopping =
    .label = told to stop
    .sentence = { $Who } is told to stop, and takes no more messages.
    .reason = What it holds stays unacked until it finishes or exits.
event-replaced =
    .label = old version exits
    .sentence = The old version of { $who } exits.
    .reason = What it had not acked will be delivered again.
event-overloaded =
    .label = overload: { $number } at once
    .sentence = { $Database } falls over.
    .reason = { $number } handlers at once are more than it can serve.
event-exited =
    .label = exits at once
    .sentence = { $Publisher } exits right after its last publish.
    .reason = Usually the bytes get out first. This time they do not.
event-heartbeats-missed =
    .label = heartbeats missed
    .sentence = { $Who } gives the connection up.
    .reason = Missing heartbeats are the only sign of a silent link, and it takes two to three intervals to be sure.
event-connection-reset =
    .sentence = { $Who } notices that its connection is gone.
event-disconnected =
    .label = disconnected
    .sentence = { $Who } loses its connection.
    .reason = It will keep trying to make a new one.
event-connected =
    .label = reconnects
    .sentence = { $Who } has a new connection.
    .reason = Nothing carries over from the old one.
event-nothing-to-fix =
    .label = nothing to fix
    .sentence = Fix finds no fault to mend.
    .reason = It mends poison, a binding, an exchange or a permission that a fault has broken. It changes no setting.
event-all-poison =
    .label = every message is poison
    .sentence = Every message is poison.
    .reason = All work will fail, until someone fixes the cause.
event-unroutable =
    .label = no queue matches { $message }
    .sentence = “{ $routing-key }” leads to no queue.
    .reason = The exchange has nowhere to put { $message }. To RabbitMQ that is no error.
event-no-exchange =
    .label = no such exchange: { $message } dropped
    .sentence = There is no exchange “{ $exchange }” for { $message }.
    .reason = That is an error, and closes the channel.
event-not-permitted =
    .label = no permission: { $message } dropped
    .sentence = { $Broker } drops { $message }.
    .reason = { $Publisher } may not publish here.
event-on-closed-channel =
    .label = closed: { $message } dropped
    .sentence = { $Broker } discards { $message }.
    .reason = It came on a channel or a connection that is closed.
event-not-accepted =
    .label = cannot accept { $message }
    .sentence = { $Broker } cannot accept { $message }.
    .reason = Only a publisher that asked for an answer will hear of it.
event-turned-away =
    .label = full: { $message } turned away
    .sentence = { $Broker } turns { $message } away.
    .reason = The queue is at its length limit.
event-duplicate =
    .label = duplicate { $message } discarded
    .sentence = { $Broker } discards a second copy of { $message }.
    .reason = Its log already has that client name and sequence number.
event-not-on-disk =
    .label = { $message } not on disk: gone
    .sentence =
        { $count ->
            [one] { $message } is gone.
           *[other] { $message } are gone.
        }
    .reason = It had not reached the disk.
event-no-dead-queue =
    .label = no dead-letter queue for { $message }
    .sentence = No queue takes the dead letter { $message }.
    .reason = Nothing is bound behind the dead-letter exchange.
event-dead-queue-full =
    .label = target full for { $message }
    .sentence = No queue takes the dead letter { $message }.
    .reason = The one that it is routed to is full.
event-cycle =
    .label = dead-letter cycle: { $message }
    .sentence = { $message } may not return to a queue that it died in.
    .reason = Only a consumer's rejection breaks such a cycle.
event-unread =
    .label =
        { $count ->
            [one] unread { $message } is gone
           *[other] unread { $message } are gone
        }
    .sentence =
        { $count ->
            [one] { $message } is gone.
           *[other] { $message } are gone.
        }
    .reason = { $Broker } had not yet taken it from the connection.
event-copy-confirmed =
    .label = confirm copy of { $message }
    .sentence = { $Broker } confirms the new copy of { $message }.
    .reason = Only now is it safe to ack the original.
event-confirm =
    .label = confirm { $message }
    .sentence = { $Broker } confirms { $message }.
    .reason = Consumers play no part in a confirm.
event-nack =
    .label = nack { $message }
    .sentence = { $Broker } nacks { $message }.
    .reason = It could not take responsibility for it.
event-return =
    .label = return { $message }
    .sentence = { $Broker } returns { $message }.
    .reason = It is mandatory and matched no queue: 312 NO_ROUTE. Any confirm comes after the return.
event-refusal =
    .label = denied: { $message }
    .sentence = { $Broker } refuses { $message }.
    .reason = { $Publisher } has no permission to write.
event-persisted =
    .label = persisted { $message }
    .sentence = { $Broker } acks { $message } as persisted.
    .reason = That says nothing of subscribers.
event-completed =
    .label = completed { $message }
    .sentence = { $Broker } sends the completed ack for { $message }.
    .reason = An early client has to ask for this one to see failures.
event-not-entitled =
    .label = { $message }: not entitled
    .sentence = { $Broker } sends a failure ack for { $message }.
    .reason = A failure gets its own ack, which we assume leaves at once.
event-failure =
    .label = { $message }: failure
    .sentence = { $Broker } sends a failure ack for { $message }.
    .reason = A failure gets its own ack, which we assume leaves at once.
event-entered =
    .sentence =
        { $count ->
            [one] { $message } enters { $queue }.
           *[other] { $message } enter { $queue }.
        }
event-deleted =
    .sentence = { $Broker } has the ack, and deletes { $message }.
event-original-deleted =
    .sentence = { $Broker } deletes the original of { $message }.
event-redriven =
    .label = { $message } back from dead/
    .sentence =
        { $count ->
            [one] { $message } is back in the queue.
           *[other] { $message } are back in the queue.
        }
    .reason = To the broker it is a new message; its id in the payload is the same.
event-waits =
    .label =
        { $count ->
            [one] { $message } waits { $time }
           *[other] { $message } wait { $time }
        }
    .sentence =
        { $count ->
            [one] { $message } is hidden for { $time }.
           *[other] { $message } are hidden for { $time }.
        }
    .reason = Other messages go on meanwhile.
event-held =
    .label = { $message } held back
    .sentence = The queue “{ $queue }” holds on to the dead letter { $message }.
    .reason = It is set to at-least-once, and will try again.
event-dead-full =
    .label = full: { $message } to dead/
    .sentence =
        { $count ->
            [one] { $message } goes to dead/.
           *[other] { $message } go to dead/.
        }
    .reason = The queue was at its length limit.
event-dead-expired =
    .label = expired: { $message } to dead/
    .sentence =
        { $count ->
            [one] { $message } goes to dead/.
           *[other] { $message } go to dead/.
        }
    .reason = It waited past its TTL.
event-dead-for-a-time =
    .label = { $message } to dead/
    .sentence =
        { $count ->
            [one] { $message } goes to dead/.
           *[other] { $message } go to dead/.
        }
    .reason = It will expire there in { $time }, unless someone looks.
event-dead =
    .label = { $message } to dead/
    .sentence =
        { $count ->
            [one] { $message } goes to dead/.
           *[other] { $message } go to dead/.
        }
    .reason = It stays there until someone looks.
event-queue-full =
    .label = full: { $message } turned away
    .sentence = The queue “{ $queue }” turns { $message } away.
    .reason = It is at its length limit.
event-oldest-dropped =
    .label = full: oldest { $message } dropped
    .sentence = { $Broker } drops { $message } to make room.
    .reason = Its publisher is not told.
event-expired =
    .label =
        { $count ->
            [one] { $message } expires
           *[other] { $message } expire
        }
    .sentence = { $Broker } destroys { $message }.
    .reason = It waited past its TTL.
event-purged =
    .label = { $message } purged
    .sentence =
        { $count ->
            [one] { $message } is deleted from dead/.
           *[other] { $message } are deleted from dead/.
        }
    .reason = That was its last copy.
event-transient-gone =
    .label =
        { $count ->
            [one] transient { $message } is gone
           *[other] transient { $message } are gone
        }
    .sentence =
        { $count ->
            [one] { $message } is gone.
           *[other] { $message } are gone.
        }
    .reason = It was not persistent, so a stop does not keep it.
event-queue-gone =
    .label = queue gone, with { $message }
    .sentence =
        { $count ->
            [one] { $message } is gone.
           *[other] { $message } are gone.
        }
    .reason = Its queue was not durable.
event-unsynced-gone =
    .label = { $message } not synced: gone
    .sentence =
        { $count ->
            [one] { $message } is gone.
           *[other] { $message } are gone.
        }
    .reason = Its write had not been synced to disk.
event-destroyed =
    .label = { $message } destroyed
    .sentence = { $Broker } destroys { $message }.
    .reason = It was given up on, and no dead-letter queue took it.
event-wait-over =
    .label =
        { $count ->
            [one] { $message } is due again
           *[other] { $message } are due again
        }
    .sentence =
        { $count ->
            [one] { $message } is ready for another attempt.
           *[other] { $message } are ready for another attempt.
        }
    .reason = Time is often the cheapest fix.
event-timed-out =
    .label =
        { $count ->
            [one] timeout: { $message } goes back
           *[other] timeout: { $message } go back
        }
    .sentence =
        { $count ->
            [one] { $message } goes back to the queue.
           *[other] { $message } go back to the queue.
        }
    .reason = No ack came in time. A handler that is still running is not stopped.
event-requeued =
    .label = requeue { $message }
    .sentence =
        { $count ->
            [one] { $message } goes back to the queue.
           *[other] { $message } go back to the queue.
        }
    .reason = It was not acked, so { $broker } must assume that the work was not done.
event-dead-lettered =
    .label = { $message } to { $queue }
    .sentence =
        { $count ->
            [one] { $message } is dead-lettered to { $queue }.
           *[other] { $message } are dead-lettered to { $queue }.
        }
    .reason = That is where its dead-letter exchange routes it.
event-ack-on-receipt =
    .label = ack { $message }
    .sentence = { $Consumer } acks { $message } before any work.
    .reason = { $Broker } will delete it, so the only copy is in the consumer's memory.
event-ack =
    .label = ack { $message }
    .sentence = { $Consumer } acks { $message }.
    .reason = Once that arrives, { $broker } deletes its copy.
event-reject =
    .label = reject { $message }
    .sentence = { $Consumer } rejects { $message }.
    .reason = It goes to the dead-letter queue, if there is one.
event-release =
    .label = retry { $message } later
    .sentence = { $Consumer } hands { $message } back for a later attempt.
    .reason = That frees its prefetch slot.
event-requeue =
    .label = requeue { $message }
    .sentence = { $Consumer } gives { $message } straight back.
    .reason = Nothing makes it wait before the next try.
event-extend =
    .label = extend { $message }
    .sentence = { $Consumer } renews the timeout of { $message }.
    .reason = It is still working.
event-republish =
    .label = republish { $message } to wait
    .sentence = { $Consumer } publishes a copy of { $message } to a wait queue.
    .reason = RabbitMQ 4.2 has no backoff of its own. A header counts the attempts.
event-park =
    .label = park { $message }
    .sentence = { $Consumer } publishes { $message } to dead/.
    .reason = One more rejection would only send it round the retry loop again.
