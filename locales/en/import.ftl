### Importing a RabbitMQ definitions export. Text between backticks is shown as code.

## The panel

import-heading = Import a RabbitMQ set-up
import-close = Close
import-how = Run `rabbitmqctl export_definitions FILE`, or use Export definitions on the management page. Then choose the file, or drop it here.
import-file = Choose the file
import-privacy = The file stays in this browser. Its users and password hashes reach no scenario and no link.
import-vhost = Virtual host
import-exchange = Exchange
import-default-exchange = (default exchange)
import-key = Routing key
import-open = Open in the lab
import-failure = Cannot import: { $cause }.
import-summary =
    { $count ->
        [one] This route makes a scenario with { $count } queue: { $names }.
       *[other] This route makes a scenario with { $count } queues: { $names }.
    }
import-summary-none = This route reaches no queue.

## The scenario, and the comments at its top

import-title = Publishing { $key } to { $exchange }
import-title-default = Publishing { $key } to the default exchange
import-about-one-key = Only the way of this routing key was imported. For another key, import again.
import-origin = From a RabbitMQ definitions export: only what this exchange reaches.
# $option is an option of the command, with its value.
import-chosen = { $option } (chosen for you; there is also { $others })
import-assumed = An export says nothing of clients. The publisher has the lab's safe settings. Each queue that it publishes to has one consumer, which rejects a message that it fails on, however often it comes back. The other queues have none.
import-some-names = { $names } and { $more } more

## Notes. $names are the queues or exchanges that a note holds for.

import-warnings = Look at this
import-no-queue = { $names }: this key reaches no queue
import-stand-in = { $names }: a stand-in that nothing feeds, since a scenario needs a queue
import-dead-letter-exchange-missing = { $names }: its dead-letter exchange { $exchange } is not in the export
import-dead-letters-lost = { $names }: its dead letters reach no queue through { $exchange } with the key { $key }
import-dead-letters-lost-default = { $names }: its dead letters reach no queue through the default exchange with the key { $key }
import-alternate-missing = { $names }: its alternate exchange { $exchange } leads nowhere
import-type-inferred = { $names }: the export has only its bindings, as `rabbitmqctl` leaves an internal exchange out; from those it is taken to be { $kind }. An export from the management page has its real type
import-delayed-returns = { $names }: the delayed-message plugin returns every mandatory message that has a delay, and still delivers it; the lab shows no such return
import-policy-unfit = { $names }: policy { $policy } is not applied, since this type of queue has no { $key }
import-policy-tie = { $names }: policies { $first } and { $second } have one priority, so either may apply; { $first } is used here
import-argument-ignored = { $names }: RabbitMQ ignores the argument { $key }
import-argument-not-a-number = { $names }: RabbitMQ 4.2 ignores { $key }, since { $value } is not a whole number
import-timeout-not-a-number = { $names }: RabbitMQ 4.2 applies no consumer timeout, since `x-consumer-timeout` is { $value } and not a whole number
import-type-ignored = { $names }: RabbitMQ ignores a queue's `type` when it loads definitions, and makes this one { $kind }; the argument `x-queue-type` sets the type
import-default-type-ignored = { $names }: RabbitMQ reads a virtual host's `default_queue_type` only from its `metadata`, so this queue is { $kind }
import-at-least-once-idle = { $names }: at-least-once has no effect without a quorum queue and reject-publish
import-quorum-drops-head = { $names }: a quorum queue has no reject-publish-dlx, and drops its head instead
import-no-default-limit = { $names }: no delivery limit, since the export is from before RabbitMQ 4.0; an upgrade brings a default limit
import-quorum-from-4-3 = { $names }: the lab plays RabbitMQ 4.2; from 4.3 neither a nack nor a consumer timeout counts towards the delivery limit, and a timeout cancels the consumer
import-classic-from-4-3 = { $names }: no consumer timeout, since a classic queue has none from RabbitMQ 4.3

import-omissions = Not modelled
import-omit-key = { $names }: { $key }
import-omit-large-limit = { $names }: a { $key } above { $max }, which no run reaches
import-omit-pattern = { $names }: policy { $policy }, whose pattern cannot be read here
import-omit-queue-type = { $names }: the type { $kind }; a plain quorum queue stands in
import-omit-auto-delete = { $names }: auto-delete
import-omit-transient-exchange = { $names }: that this exchange is transient or auto-delete
import-omit-delay = { $names }: the delay
import-omit-dangling = { $names }: its bindings to queues that are not in the export
import-omit-headers = { $names }: where this exchange sends messages that have headers; the lab's have none, and take only the bindings that ask for none
import-omit-routing = { $names }: where this exchange sends messages, as its type is { $kind }; here they end at it
import-omit-start-type = { $names }: publishing to this exchange, as its type is { $kind }
import-omit-start-unlisted = { $names }: publishing to this exchange, as the export leaves it out, as it does an internal exchange
import-omit-parameters = { $names }: its { $component } parameters

import-policies = Policies applied
import-policy = { $names }: policy { $policy }

## Why a file cannot be imported. Each is the $cause of import-failure.

import-too-large = the file is over the size limit of { $bytes } bytes
import-markdown = this is a Markdown code fence; keep only the lines between its backticks
import-not-an-object = this is not a definitions export, which is a JSON object; make one with `rabbitmqctl export_definitions FILE`
import-not-an-export = this is not a definitions export: { $error }
import-not-json = this is not JSON: { $error }
import-empty = this file defines no queue and no exchange; make one with `rabbitmqctl export_definitions FILE`
import-bad-operator-policy = operator policy { $policy }: { $error }
import-too-many-queues = virtual host { $vhost } is over the limit of { $max } queues
import-too-wide = this route is over the limit of { $max } queues, exchanges or bindings; pick a narrower key
import-no-vhost = there is no virtual host { $wanted }; the nearest is { $nearest }, out of { $names }
import-no-exchange = there is no exchange in { $vhost } named { $wanted }; the nearest is { $nearest }, out of { $names }
import-exchange-internal = exchange { $exchange } cannot be simulated: it is internal, so RabbitMQ refuses publishers with a 403
import-exchange-unlisted = exchange { $exchange } cannot be simulated: the export leaves it out, as it does an internal exchange
import-exchange-type = exchange { $exchange } cannot be simulated: its type is { $kind }
import-not-text = queue { $queue }: { $key } must be text, not { $value }
import-not-a-count = queue { $queue }: { $key } must be a whole number from 0, not { $value }
import-not-a-flag = queue { $queue }: { $key } must be true or false, not { $value }
import-not-a-strategy = queue { $queue }: { $key } must be at-most-once or at-least-once, not { $value }
import-not-an-overflow = queue { $queue }: { $key } must be drop-head, reject-publish or reject-publish-dlx, not { $value }
import-misspelt-type = queue { $queue }: RabbitMQ has no queue type { $kind }; the nearest is { $nearest }
import-no-scenario = this route makes no scenario: { $cause }
