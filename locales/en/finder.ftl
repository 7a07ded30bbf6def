### What the finder says. $runs is a count with its noun, as in "41,200 runs".

## A run that breaks a promise.

finder-title = A way to break it
finder-not-done = With no fault at all, { $message } is not done
finder-ends-dead = With no fault at all, { $message } ends in dead/
finder-lost =
    { $faults ->
        [0] With no fault at all, { $message } is lost
        [one] With { $faults } fault, { $message } is lost
       *[other] With { $faults } faults, { $message } is lost
    }
finder-done-twice =
    { $faults ->
        [0] With no fault at all, { $message } is done more than once
        [one] With { $faults } fault, { $message } is done more than once
       *[other] With { $faults } faults, { $message } is done more than once
    }
finder-stuck =
    { $faults ->
        [0] With no fault at all, { $message } is stuck
        [one] With { $faults } fault, { $message } is stuck
       *[other] With { $faults } faults, { $message } is stuck
    }
finder-overtaken =
    { $faults ->
        [0] With no fault at all, { $message } is overtaken
        [one] With { $faults } fault, { $message } is overtaken
       *[other] With { $faults } faults, { $message } is overtaken
    }
finder-step = { $action }.
finder-found =
    { $messages ->
        [one] Found after { $runs }, and cut down to { $messages } message.
       *[other] Found after { $runs }, and cut down to { $messages } messages.
    }

## No such run.

finder-holds =
    { $faults ->
        [0] It holds with no fault
        [one] It holds with up to { $faults } fault
       *[other] It holds with up to { $faults } faults
    }
finder-holds-chosen =
    { $faults ->
        [one] It holds with up to { $faults } fault of the chosen kinds
       *[other] It holds with up to { $faults } faults of the chosen kinds
    }
finder-holds-unless-unbound =
    { $faults ->
        [one] It holds with up to { $faults } fault, unless one queue alone is unbound
       *[other] It holds with up to { $faults } faults, unless one queue alone is unbound
    }
finder-holds-chosen-unless-unbound =
    { $faults ->
        [one] It holds with up to { $faults } fault of the chosen kinds, unless one queue alone is unbound
       *[other] It holds with up to { $faults } faults of the chosen kinds, unless one queue alone is unbound
    }
finder-no-verdict = No verdict: the search stopped at a limit

## What was searched. Here $messages is a count with its noun.

finder-searched =
    { $faults ->
        [0] It played { $runs }, with no fault and up to { $messages }.
        [one] It played { $runs }, with up to { $faults } fault and { $messages }.
       *[other] It played { $runs }, with up to { $faults } faults and { $messages }.
    }
finder-tried = It played { $runs }.
finder-longer-runs = Longer runs: { $tiers }.
finder-tier =
    { $faults ->
        [0] { $messages } with no fault
        [one] { $messages } with up to { $faults } fault
       *[other] { $messages } with up to { $faults } faults
    }
finder-tier-ends =
    { $faults ->
        [one] { $messages } with up to { $faults } fault at the first or the last
       *[other] { $messages } with up to { $faults } faults at the first or the last
    }
finder-length = A fault that ends by itself lasted { $length }.
finder-lengths = A fault that ends by itself lasted from { $shortest } to { $longest }: long enough to outlast the timers that it set off.
finder-progress = Trying { $faults } with { $messages }: { $runs } so far.

## What the runs were like.

finder-kept-all-done =
    { $messages ->
        [one] With no fault and up to { $messages } message, every message was done.
       *[other] With no fault and up to { $messages } messages, every message was done.
    }
finder-kept-no-loss = No message was lost.
finder-kept-no-duplicates = No work was done twice.
finder-kept-no-duplicates-but = No work was done twice, except calls to { $apis }, which may repeat.
finder-kept-no-stuck = No message was left stuck.
finder-kept-in-order = No message was overtaken by a later one with its key.
finder-backlog = But a backlog is enough to leave work undone: with { $messages } at once and no fault, some ran into a limit.
finder-dead = In { $runs } a message ended in dead/. That is no loss, but someone has to look there and redrive it.
finder-failed = In { $runs } the publisher was told that a message had failed. That is no loss, but its code has to act on it.

## What was not searched.

finder-kinds = Faults tried: { $kinds }.
finder-undocumented = Not tried unless asked for: { $kinds }, which this broker's guides never describe.
finder-spared-siblings = No queue was unbound alone.
finder-few-lengths = In a run with several faults, or with more than { $messages } messages, a fault had only its usual length and a long one.
finder-not-tried = It did not try a fault on an idle consumer other than the first, the loss of a dead-letter queue's own binding, or anything that an operator does.
finder-own-run =
    { $faults ->
        [one] The scenario's own run does break a promise, with { $faults } fault: more than were asked for.
       *[other] The scenario's own run does break a promise, with { $faults } faults: more than were asked for.
    }
finder-limit-steps = The search used all the steps that it was allowed.
finder-limit-endless = Some runs never come to rest, so not all of their moments could be tried.
finder-limit-length = It takes more messages to reach the length limit than a search can try.
finder-limit-capacity = It takes more messages to reach the database's capacity than a search can try.
finder-limit-key = It takes more messages to come to a key for the second time than a search can try.
finder-limit-requested-ack = It takes more messages to reach the requested ack than a search can try.

## The fix.

# $verdict is one of the finder-holds messages.
finder-then =
    { $runs ->
        [one] Searched again, in { $runs } run: { $verdict }.
       *[other] Searched again, in { $runs } runs: { $verdict }.
    }
finder-shortfall-order = No change was found that also keeps the order.
finder-shortfall = No change was found that holds with { $faults }.

## What a change costs.

price-confirm-each = The publisher waits a round trip for every message, so it sends far fewer in a second.
price-backoff-in-worker = While one message waits for its retry, every message behind it waits too.
price-single-active = Only one consumer works at a time, even while an old connection lingers, so more of them add safety and no speed.
price-one-at-a-time = Each consumer works on one message at a time.
price-stay-subscribed = During a deploy, the standby waits until the old consumer has exited.
price-outbox = An outbox takes a table and a relay, and a message can be sent twice, so its consumers must be idempotent.
price-no-limit = Nothing then limits how long a backlog grows, or how old its messages get.
price-may-repeat = This is no cure: it accepts that a call to { $api } can take effect twice.
price-one-consumer = One consumer does all the work, and nobody does it while that one is down.
price-longer-key = This needs { $api } to remember a key for longer than any fault lasts.
price-key = This needs { $api } to accept an idempotency key.

## Where a call cannot be made to take effect exactly once.

dilemma-no-key = { $api } takes no idempotency key, so nothing can make a call take effect exactly once. You can only choose:
dilemma-if-no-key = If { $api } takes no idempotency key, as email does not, nothing can make a call take effect exactly once. You can then only choose:
dilemma-key-forgotten = { $api } forgets a key in time, so after a long enough fault nothing can make a call take effect exactly once. You can only choose:
dilemma-at-least-once = At least once ({ $steps })
dilemma-at-most-once = At most once, by recording the id first ({ $steps })
