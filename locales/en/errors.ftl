### Why a setting, a file or a link is refused. What is in `backticks` or [brackets] is typed, so it stays as it is.
### A figure here is written as it would be typed, and so chooses no plural.

## A value. $accepts is one of the messages after these.

error-of-setting = { $setting } { $cause }
error-of-key = `{ $key }` { $cause }
error-of-items = each of `{ $key }` { $cause }
error-must-be = must be { $accepts }
error-must-be-not = must be { $accepts }, not `{ $typed }`
error-accepts-flag = true or false
error-accepts-choice = one of { $words }
error-accepts-count = a whole number from { $min } to { $max }
error-accepts-time = a time with its unit, such as "20ms" or "1m", up to 30 days
error-accepts-positive-time = a time with its unit, such as "20ms" or "1m", above zero and up to 30 days
error-accepts-text = text in quotes
error-accepts-list = a list of texts, such as ["a", "b"]
error-accepts-table = a table, headed [{ $key }]
error-accepts-tables = tables, each headed [[{ $key }]]
error-accepts-word-too = { $accepts }, or "{ $word }"
error-language = `language` must be a tag such as "cs" or "pt-BR", not `{ $typed }`

## A link.

error-link-too-large = This link cannot be read: it is over the size limit of { $bytes } bytes.
error-link-foreign = This link cannot be read: it is not a link that this version of acklab makes.
error-link-changed = This link cannot be read: it was cut short or changed.

## A file.

error-at-line = line { $line }: { $cause }
error-too-large = the scenario is over the size limit of { $bytes } bytes
# $cause is from the parser, in English. $hint is empty, or one of the next three.
error-not-toml = this is not TOML: { $cause }{ $hint }
error-hint-quotes = ; quotes must be straight ones
error-hint-space = ; the line has a non-breaking space
error-hint-line-ends = ; lines must end in LF or CRLF
error-is-json = this is JSON, and a scenario is TOML; give a RabbitMQ definitions export to `acklab import`, or drop its file on the lab
error-is-html = this is HTML; keep only the scenario, without the tags around it
error-is-markdown = this is Markdown; keep only the lines inside one code fence, without the fence itself
error-write-as = write this as `{ $key } = { $value }`
error-unknown-key = unknown key `{ $typed }`; the nearest is `{ $nearest }`
# $home is one of the next three.
error-unknown-key-and = { $cause }, and { $home }
error-is-written = `{ $key }` is written { $header }
error-belongs-at-top = `{ $key }` belongs at the top, before any table
error-belongs-under = `{ $key }` belongs under { $header }
error-two-spellings = `{ $key }` is given twice, in two spellings
error-broker-lacks = the `{ $kind }` broker has no `{ $key }`
error-table-needs = this table needs `{ $key }`
error-limit-tables = the limit is { $limit } [[{ $key }]] tables

## A change.

error-no-setting = there is no setting `{ $typed }`; the nearest is `{ $nearest }`
error-no-change = `{ $typed }` must read like "consumer.ack=never"
error-no-table = `{ $typed }` names a table that is not declared
error-set-up-lacks = this set-up has no `{ $key }`
error-no-key = there is no key `{ $typed }`; the nearest is `{ $nearest }`

## Limits. $what is one of the messages after the first.

error-limit = the limit is { $limit } { $what }
error-limit-name = bytes in a name or a key
error-limit-lines = for messages times queues
error-limit-all-steps = for messages times steps
error-limit-consumers = consumers in all
error-limit-actions = actions
error-limit-changes = changes
error-limit-services = services
error-limit-apis = APIs
error-limit-messages = messages
error-limit-steps = steps

## The rules that tie one key to another.

error-undeclared = `{ $key }` names `{ $typed }`, which is not declared
error-undeclared-nearest = `{ $key }` names `{ $typed }`, which is not declared; the nearest is `{ $nearest }`
error-always-durable = a quorum queue is always durable; make it a classic queue
error-empty-name = `name` cannot be empty
error-declared-twice = this name is declared twice
error-of-work-queue = this key describes the one work queue; set it in each [[queue]]
error-overflow = only RabbitMQ has reject-publish-dlx
error-default-exchange = to use the default exchange, list the queues as [[queue]] tables
error-exchange-alone = an [[exchange]] needs at least one [[queue]]
error-classic-limit = a classic queue has no delivery limit
error-contradicts = this contradicts `dead-letter-exchange`
error-needs-exchange = this needs `dead-letter-exchange`
error-binding-end = give one of `queue` and `to-exchange`
error-default-stays = the default exchange cannot be unbound or deleted
error-when-or-at = give `when` or `at`, not both
error-occurrence = `occurrence` needs a moment: give `when` or `message`
error-few-consumers = there are not that many consumers
error-takes-queue = only `unbind` takes a queue
error-takes-mends = only `fix` takes `mends`
error-takes-for = this action takes no `for`; a fault that stays is ended by a `fix`
error-expect-api = of an API, only `worked` can be expected
error-lane-broker = `lanes` must have the broker
error-lane-database = the database needs the consumer's lane too
error-no-message = there is no message { $number }: the run has { $count }
error-no-routing = the `{ $kind }` broker has no routing, so no `{ $verb }`

## Services.

error-own-queue = each [[service]] has a queue of its own, so leave out [[queue]]
error-api-alone = an [[api]] needs a [[service]] that calls it
error-queue-taken = another service has a queue of this name
error-no-ack-step = `steps` has no "ack": add it, or set `ack = "never"`
error-takes-api = only `lose-reply`, `outage` and the moment `called` take an API
error-needs-api = `lose-reply` needs an [[api]]
error-step-twice = `{ $step }` is given twice
error-cycle = the services form a cycle, so a message would go round for ever: { $way } → { $name }
error-two-inputs = `{ $name }` would get two messages for each that is published, `{ $one }` and `{ $other }`: a service takes one, so narrow its `on`, or add a service for the other
error-no-step = `{ $typed }` is no step: a step is "call API", "write", "publish KEY" or "ack"
