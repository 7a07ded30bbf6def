### How a task is marked: its hints, its praise, and why a run does not count.

## Keys

key-scenario-earlier-marks = Earlier marks
    .help = The marks that `acklab guide --mark` printed before the guide was reworded. Progress that was saved under them still opens.
key-task-within = Within
    .help = With `needs = "any"`, only this many first messages count.
key-task-hints = Hints
    .help = Shown one at a time. The lab adds the answer, from `set` and `action`, as the last.
key-task-other = Other changes
    .help = Another change that a learner may try, with your verdict on it.
key-other-right = Right
    .help = Marks a cure that works too.

## Hints

marking-hint = Hint { $number } of { $count }
marking-answer = Show the answer
marking-look-at = Look at { $controls }.
marking-answer-is = One way: { $changes }.

## A task that is met

marking-met-with = You met it with { $changes }.
marking-met-earlier = You met this earlier. The lab as it is now does not meet it.
marking-quoted = “{ $words }”

## A run that does not count

marking-not-yet = Not yet.
marking-falls-short = This run ends with { $totals }. Compare it with the goal.
marking-redelivered =
    { $count ->
        [one] { $message } is still delivered once.
       *[other] { $message } is still delivered { $count } times.
    }
marking-cannot-happen = With these settings, “{ $action }” has nothing to happen to, so this run does not count.
marking-lacks-action = This task also needs “{ $action }”.
marking-dodged = “{ $action }” never happens in this run, so your change has not been put to the test.
marking-idle-redrive = The redrive found nothing in dead/, so it has not been put to the test.
marking-eased = It works only because of { $changes }. That makes the problem easier, and does not mend the program.
marking-unclean = A cure must also work when nothing goes wrong. With no fault, this set-up ends with { $totals }.
marking-wasteful = Even with no fault, this set-up sends or delivers { $message } again. That hides the problem, and does not cure it.
marking-new-loss = That trades one problem for another. After “{ $fault }”, this set-up loses a message, and without your change it does not.
marking-new-repeat = That trades one problem for another. After “{ $fault }”, this set-up does work twice, and without your change it does not.
marking-new-stuck = That trades one problem for another. After “{ $fault }”, this set-up leaves a message stuck, and without your change it does not.
marking-new-disorder = That trades one problem for another. After “{ $fault }”, this set-up does work out of order, and without your change it does not.
marking-in-the-way =
    { $count ->
        [one] A change of yours is in the way of this task: { $changes }.
       *[other] These changes of yours are in the way of this task: { $changes }.
    }
marking-take-back = Take back what is in the way

## Questions

marking-other-run = Your prediction was about the run before your changes. The run on show is another one.
marking-predicted-run = Play the run that I predicted
marking-no-true-answer = None of the answers to question { $number } comes true in this run. Change an answer's `expect`, or the set-up.
marking-help-later = The settings are explained once you have answered.
