### A cluster. An id that ends in `_cluster` takes the place of the message without that ending, where there is one.
### In events, $number is the number of a node.

## Settings and faults.

key-broker-nodes = Nodes
    .help = How many nodes the broker has: 1, 3 or 5. Every queue, or its leader, starts on node 1.
key-publisher-node = Publisher's node
    .help = The publisher's first address. While that node is down, it takes the next.
key-consumer-node = Consumer's node
    .help = The consumer's first address. While that node is down, it takes the next.
key-action-node = Node
    .help = The node of a cluster that it happens to. Omitted: all of them, or for `isolate` node 1.
verb-isolate = Isolate a node
    .button = Isolate
    .help = Cuts one node off from the others. Its own clients stay connected, and are not told.
action-crash-node = Crash node { $number }
action-restart-node = Restart node { $number }
action-isolate-node = Isolate node { $number }

## Errors in a file.

error-even-nodes = `nodes` is 1, 3 or 5, as a majority of an even number survives no more losses
error-no-node = there is no node { $node }: `broker.nodes` is { $nodes }
error-no-cluster = only a node of a RabbitMQ cluster can be isolated: set `broker.nodes` to 3 or 5
error-takes-no-node = only `crash-broker`, `restart-broker` and `isolate` take a node
error-which-setting = `{ $typed }` can be `{ $one }` or `{ $other }`

## The nodes on the stage.

node-name = Node { $number }
node-leader = leader
node-follower = follower
node-down = down
node-cut-off = cut off
node-leader-cut-off = leader, cut off
node-has-queue = has the queue
node-has-no-queue = no queue
node-no-copies = no messages
node-more = +{ $count }
node-uncommitted = Written here, and not yet on a majority
node-clients = Clients: { $clients }
node-no-clients = No clients
node-fault = { $fault }: node { $number }
cluster-majority = { $joined } of { $nodes } nodes are in touch. A confirm needs { $needed } to have the message.
cluster-no-leader = { $joined } of { $nodes } nodes are in touch, and have yet to choose a new leader.
cluster-no-majority = No majority: nothing is confirmed or delivered with { $joined } of { $nodes } nodes.
cluster-classic = A classic queue is on one node. The others have no copy.

## Events.

fired-crash-broker_cluster =
    .label = every node loses power
    .sentence = Every node loses power.
    .reason = Only what was synced to disk is left.
fired-restart-broker_cluster =
    .label = every node restarts
    .sentence = Every node shuts down to restart.
    .reason = What was not durable is gone.
fired-crash-node =
    .label = node { $number } loses power
    .sentence = Node { $number } loses power.
    .reason = Its clients lose their connections, and try the next node.
fired-restart-node =
    .label = node { $number } restarts
    .sentence = Node { $number } shuts down to restart.
    .reason = Its clients lose their connections, and try the next node.
fired-isolate =
    .label = node { $number } is cut off
    .sentence = Node { $number } is cut off from the other nodes.
    .reason = Its own clients still reach it, so they see no error.
over-node-stop =
    .label = node { $number } is back up
    .sentence = Node { $number } is running again.
    .reason = It has what was on its disk. Clients that have moved stay where they are.
over-isolate =
    .label = node { $number } rejoins
    .sentence = Node { $number } can reach the other nodes again.
    .reason = What its clients sent meanwhile can now get through.
event-node-given-up =
    .label = node { $number } is given up
    .sentence = Node { $number } and the other nodes give each other up.
    .reason = They have heard nothing for over a minute.
event-elected =
    .label = node { $number } is the leader
    .sentence = A majority chooses node { $number } to lead the quorum queues.
    .reason = It has every message that a quorum queue has confirmed.
event-declared =
    .label = { $queue } is now on node { $number }
    .sentence = The queue “{ $queue }” is declared on node { $number }.
    .reason = A classic queue lives on the node that it was declared on, and starts empty.
event-connected_cluster =
    .label = connects to node { $number }
    .sentence = { $Who } has a new connection, to node { $number }.
    .reason = That is the first of its addresses to answer. Nothing carries over from the old connection.
event-stored_cluster =
    .label = a majority has { $message }
    .sentence = A majority of the nodes has written { $message } to disk.
    .reason = From here it outlives the loss of any minority.
event-awaits-majority =
    .label = no majority for { $message }
    .sentence = No majority can write { $message }, so no answer comes.
    .reason = There is no nack either. The node keeps each send, and stores it once a majority is back.
event-awaits-leader =
    .label = no leader for { $message } yet
    .sentence = There is no leader in reach to take { $message }.
    .reason = The channel keeps it, and hands it to the next leader by itself.
event-publish-held-up =
    .label = { $message } held up between nodes
    .sentence = The cut between the nodes keeps { $message } from the queue.
    .reason = The connection is fine, so the sender sees only silence.
event-confirm-held-up =
    .label = confirm for { $message } held up
    .sentence = The queue has { $message }, and its confirm is held up between the nodes.
    .reason = The sender cannot tell this from a publish that never arrived.
event-delivery-held-up =
    .label = delivery of { $message } held up
    .sentence = The queue sets { $message } aside for a consumer whose node is cut off.
    .reason = It has not noticed the cut yet, so no other consumer gets this message.
event-ack-held-up =
    .label = answer for { $message } held up
    .sentence = The consumer's answer for { $message } does not get through to the queue yet.
    .reason = An ack has no reply, so the consumer cannot tell.
event-taken-back =
    .label = queue takes { $message } back
    .sentence = The queue takes { $message } back from a consumer that it cannot reach.
    .reason = That consumer may still be working on it, or may have finished.
event-stale-ack_cluster =
    .label = stale ack: nothing changes
    .sentence = A late ack changes nothing.
    .reason = The queue has taken the message back, and the consumer gets no error.
event-cancelled =
    .label = cancel the consumer
    .sentence = { $Broker } cancels the subscription of { $consumer }.
    .reason = Its classic queue's node is gone. Nothing resumes by itself, so it has to subscribe again.
event-closed-internal =
    .label = close 541 INTERNAL_ERROR
    .sentence = { $Who } has its connection closed with a 541.
    .reason = Its request waited too long for a majority.
event-queue-unreachable =
    .label = queue out of reach: { $message } dropped
    .sentence = The node of “{ $queue }” is out of reach, so { $broker } drops { $message }.
    .reason = The binding still matches, so there is no return, even with mandatory. Only a confirm would tell: it is a nack.
event-not-replicated =
    .label = no majority had { $message }: gone
    .sentence = No majority ever had { $message }, and now no node does.
    .reason = It was never confirmed, so nothing was promised.
event-dead-queue-down =
    .label = dead queue's node is down
    .sentence = The queue for the dead letter of { $message } is on a node that is down.
    .reason = A classic queue takes nothing while its node is away.

## Explanations.

why-held-for-majority = With no majority, the cluster kept { $message } and could not confirm it.
why-held-for-leader = The cluster kept { $message } while it had no leader in reach, and could not confirm it.
why-held-by-cut = A cut between the nodes held up { $message }, or its confirm.
why-then-resent = { $Publisher } timed out and sent it again, and each send was stored.
why-cut-off = The node of { $consumer } was cut off from the queue for over a minute, so the queue took { $message } back, and the ack counted for nothing.
why-retry-twice-cut-off = { $Consumer } republished { $message } for a retry, and its node was cut off before the original was acked, so both were delivered.
why-spent-between-nodes = The queue sent { $message } towards a consumer whose node was cut off. That counted as its last attempt, so it was dead-lettered.
why-not-replicated = No majority of the nodes had { $message } when the node that it was sent to let go of it.
why-queue-node-down = A classic queue lives on one node. That node was down, so { $broker } dropped { $message }.
why-queue-node-cut-off = A classic queue lives on one node. That node was out of reach for over a minute, so { $broker } dropped { $message }.
why-dead-letter-node-down = The dead letter of { $message } was meant for a classic queue whose node was down.
why-again-broker-stopped_cluster = A node stopped before the queue had the ack for { $message }, so it was delivered again.
why-retry-twice-stopped_cluster = { $Consumer } republished { $message } for a retry, and a node stopped before the original was acked, so both were delivered.
why-broker-stopped-first_cluster = The node that { $message } was sent to stopped before it had passed it on.
why-destroyed-transient_cluster = { $message } was transient, so its classic queue did not keep it when that queue's node stopped.
why-destroyed-not-durable_cluster = The queue was not durable, so it vanished with { $message } when its node stopped.
why-not-synced_cluster = A classic queue has no copy on the other nodes, and does not sync its writes, so the power loss on its node took { $message }.
why-dead-transient_cluster = It was transient, so “{ $queue }” did not keep it when its node stopped.
why-dead-not-durable_cluster = But “{ $queue }” was not durable, so it vanished with { $message } when its node stopped.
