### The page's own labels and sentences.

## session/caption

page-the-end = The end: { $totals }.
page-starting = Starting.
page-ready = Ready.
page-press-play = Press Play to start.
page-choose-to-start = Choose an answer, and the run starts.
page-you-pressed = You pressed: { $action }.
page-armed = Armed: { $action }.
page-opened-untitled = Another scenario has taken the place of the one that you had.
page-opened = “{ $title }” has taken the place of the scenario that you had.
page-found = The finder's run has taken the place of yours. Your settings and text are as they were.
page-cut-off = Acting in the past has dropped what came later: { $actions }.
page-as-written = This is the run as it was written, without your changes.
page-unfit = Your changed settings and pressed buttons do not fit the new text, and have been dropped.

## session/command

page-stopped = The run was stopped before its end, so nothing has changed.

## session/ledger

page-worked = work done
page-done-once = ✓ done once
page-done-twice = ‼ done twice
page-done-times = ‼ done { $times } times
page-dead = † in dead/
page-dead-and-done = † dead, done { $times }×
page-failed = ! failed, told
page-lost = ✕ lost
page-stuck = ⊘ stuck
page-redelivered = ↻ redelivered
page-processing = processing
page-waits-to-retry = waits to retry
page-queued = ✓ queued
page-total-queued = { $count } in the queue
page-in-inbox = in inbox/
page-not-yet-sent = not yet sent
page-on-its-way = on its way
page-in-no-queue = in no queue
page-waiting = waiting
page-not-over = Its path is marked in the diagram. Its story is not over yet.
page-more-rows = The first { $rows } rows are listed. The JSON report has every message.

## ui/lab/faults

page-while = While { $message } is { $moment }:
page-usual-moment = the most telling moment
page-faults = Faults
page-when = When
page-close-menu = Close the menu
page-fault-of =
    { $owner ->
        [publisher] { $fault } (publisher)
        [broker] { $fault } (broker)
        [consumer] { $fault } (consumer)
       *[database] { $fault } (database)
    }
page-more-faults =
    { $owner ->
        [publisher] More publisher faults and moments
        [broker] More broker faults and moments
        [consumer] More consumer faults and moments
       *[database] More database faults and moments
    }

## ui/tools/share/ways

page-download-page = Download the HTML file
page-download-scorm = Download the SCORM zip
page-download-mermaid = Mermaid
page-download-svg = SVG
page-download-report = JSON report
page-download-toml = Scenario file
page-download-failed = { $file } could not be made: { $cause }
page-downloaded = Look for { $file } ({ $size } kB) in your downloads.
page-download-cut = It ends after { $events } events.
page-way-link = Link
    .place = A mail or a chat
    .advice = The whole scenario is in the link. It opens in the Lab page.
    .advice-alone = The whole scenario is in the link. It opens by itself, as in the preview below.
page-way-iframe = Iframe
    .place = Canvas, a blog, a wiki
    .advice = Paste this into the page's HTML view. It works where scripts are stripped.
page-way-element = Element
    .place = Your own HTML
    .advice = Paste this into your HTML. One script serves all the labs on a page.
page-way-fence = Markdown
    .place = mdBook, MkDocs, slides
    .advice = Paste this into your Markdown. The script turns each acklab fence into a lab, so a site needs it only once.
page-way-file = One file
    .place = Offline; no hosting
    .advice = One HTML file with everything in it. Attach it or upload it anywhere; it opens with no network.
page-way-scorm = SCORM
    .place = A gradebook; no hosting
    .advice = Upload this zip as a SCORM 1.2 activity. It reports completion. For a score, add questions or tasks in Edit as text.
    .advice-guided = Upload this zip as a SCORM 1.2 activity. It reports completion and a score, and resumes where the learner left off.

## session/experiment

page-changed-queues = The finder's changes to the queues
page-found-messages =
    { $count ->
        [one] Only one message
       *[other] { $count } messages
    }
page-without = Left out: { $action }

## ui/lab/actions

page-action-fired = fired
page-action-fired-at = at { $time }
page-action-not-fired = not fired
page-action-armed = armed
page-action-remove = Remove: { $action }
page-actions-none = None yet. Press a red button, or click an arrow.
page-actions-unlisted =
    { $count ->
        [one] And one earlier one.
       *[other] And { $count } earlier ones.
    }
page-keys = Keyboard shortcuts
page-keys-help = Keys, while the lab has the focus: K play or pause, J and L step, R reset, P publish, U undo, Esc closes a menu.

## ui/lab/banners

page-draft-not-running = Your latest edit has an error, so this is the last text that ran.
page-take-back = Take that back
page-dismiss = Dismiss
page-simulating = Simulating the run
page-simulating-steps = Simulating a long run: { $steps } steps so far.
page-stop = Stop

## ui/lab/caption

page-break-here = Break it here

## ui/lab/diagram

page-diagram = Sequence diagram
page-sentences = The diagram in sentences
page-does-not-arrive = It does not get through.

## ui/lab/folders

page-operator = What an operator can do

## ui/lab/guide

page-predict = Predict
page-question = Question
page-guided-run = Guided run
page-your-turn = Your turn
page-question-number = Question { $number }
page-question-done = Question { $number }, done
page-question-missed = Question { $number }, done: not as you predicted
page-tasks-number = Tasks, part { $number }
page-tasks-done = Tasks, part { $number }, done
page-guide = Guide
page-answer-right = Right:
page-answer-wrong = Wrong:
page-predicted = Just as you said.
page-right = Right.
page-mispredicted = The run went another way.
page-wrong = Not quite.
page-offer-broken = This answer's run cannot be made: { $cause }.
page-quiz-done = That is all of them: { $correct } of { $total } right at the first try.
page-task-done = Done:
page-task-to-do = To do:
page-hint = Hint
page-made-easier = The lab's own faults or messages are gone, so this run does not count.
page-own-faults = Bring them back, and keep my changes
page-watch = Watch what happened
page-start = Start
page-continue = Continue
page-hide-run = Hide the run
page-first-run = Back to the first run
page-show-run = Show me the run
page-next-question = Next question
page-skip = Skip to the end
page-start-again = Start again

## ui/lab/ledger

page-ledger = Belief and truth
page-tile-done = done
page-tile-twice = twice
page-tile-lost = lost
page-tile-failed = failed
page-tile-dead = dead
page-tile-stuck = stuck
page-believes = Publisher believes
page-happened = What happened
page-heard-believed = , believed{" "}
page-heard-truth = , truth:{" "}
page-replay-with = Replay with { $changes }

## ui/lab

page-finder = Is this set-up safe?
page-finder-start = Find a way to break it
page-finder-help = Tries every fault at every moment, and lists each way to lose, repeat or strand a message.
page-route-show = Show exchanges and queues

## ui/lab/participants

page-down = ✕ down
page-no-consumer = none
page-working = working
page-idle = idle
page-writes =
    { $count ->
        [one] { $count } write
       *[other] { $count } writes
    }
page-timeout = timeout { $time }

## ui/lab/settings

page-all-settings = All settings
page-explain-settings = Help
page-how-to-wait = How to wait
page-ack-never = Never
page-ack-first = On the first
page-ack-every = On every message
page-ack-third = On every 3rd
page-ack-thousandth = On every 1,000th
page-ack-one-in = On one in { $count }

## ui/lab/transport

page-pause = Pause
page-replay = Replay
page-play = Play
page-reset = Reset
page-step-back = Step back
page-step = Step
page-position = Position in the run
page-step-of = Step { $step } of { $steps }, at { $time }
page-speed = Speed
page-undo = Undo

## ui/tools/compare/differences

page-on = On
page-off = Off
page-compare-in-b = { $setting } in B
page-compare-follows = Follows from another difference.
page-compare-equal = The same in both.
page-compare-idle = Does nothing with B's other settings.
page-compare-remove = Remove the difference in { $setting }
page-compare-choose-first = Choose a setting first.
page-compare-differs = What differs
page-compare-setting = Setting
page-remove = Remove
page-compare-another = Another setting to differ in
page-compare-choose = Choose a setting…
page-compare-add = Add a difference

## ui/tools/compare

page-back-to-lab = Back to the lab
page-compare-open = Open B in the lab
page-compare-faults = The same faults for both
page-compare-no-faults = None. Add some in the lab, and come back.
page-compare-more = And { $count } more
page-compare-left-out = B goes without { $count } of them: it lacks what they act on.
page-compare-parting = Where the runs part
page-compare-alike = They are alike until { $time }.
page-compare-beyond = Not within the events that are kept. The ledgers cover the whole runs.
page-compare-same = B is the same as A so far. Add a difference.
page-compare-nowhere = Nowhere: under these faults, the differences change nothing.
page-compare-clock = The clock of both runs
page-back = Back
page-compare-to-parting = To the parting
page-compare-position = Position in both runs

## ui/tools/compare/side

page-compare-side = Set-up { $side }
page-compare-diagram = Sequence diagram of { $side }
page-compare-steps = The latest steps of { $side }
page-compare-end = The end of { $side }: { $totals }.
page-compare-running = { $side } is still running.

## ui/tools/copy

page-copied = ✓ Copied
page-copy-by-hand = Selected: press Ctrl+C or ⌘C
page-copy = Copy
page-copy-field = The text to copy

## ui/tools/finder

page-finder-no-promise = Choose at least one promise.
page-finder-cancelled = Cancelled, so there is no verdict.
page-finder-applied = Now with { $changes }.

## ui/tools/finder/task

page-finder-at-work = The finder is at work.
page-watch-it-break = Watch it break

## ui/tools/finder/view

page-cancel = Cancel
page-finder-again = Search again
page-finder-outdated = The set-up has changed since the last search.
page-finder-searching = Searching…
page-finder-search = Search
page-finder-play = Play this run
page-finder-fixing = Looking for the smallest fix…
page-finder-no-fix = No change of settings was found after which the search passes.
page-finder-fix = Fix it with { $changes }
page-finder-fix-many = Fix it with these { $count } changes
page-finder-options = What to try…
page-finder-depth = Most faults in one run
page-finder-depth-help = Three faults can take a minute or more.
page-finder-promises = Promises
page-finder-kinds = Kinds of fault
page-clear-all = Clear all
page-choose-all = Choose all

## ui/tools/measure/opened

page-opened-run = The run in the lab
page-back-to-chart = ↑ Back to the chart

## ui/tools/measure/sheet

page-table-figures = Figures
page-measuring-now = Measuring…
page-measuring = Measuring

## ui/tools/measure/tables

page-as-table = { $figures } as a table
page-csv-of = Download CSV: { $figures }
page-csv = Download CSV

## ui/tools

page-tools-failed = This panel needs acklab-tools.js, from the same build as acklab.js, and that did not load.
page-try-again = Try again
page-loading = Loading…

## ui/tools/share

page-share-where = Where is it going?
page-share-changed = Your current run is not the one that is written. Which lab do your readers get?
page-share-version = What to share
page-share-written = The lab as written
page-share-settings = With your settings, and its own faults
page-share-experiment = The current experiment
page-share-answers-may-change = The questions and tasks were written for another run, so their answers may change. Try them in the preview.
page-share-save = Save this lab
page-share-export = Export your current run
page-share-preview = Preview
page-share-readers = Preview: what your readers get
page-share-text = Text to paste
page-share-local = Only this computer can open that address.
page-share-relative = Without https://, that is a folder on the page's own site.
page-share-site = acklab is hosted at
page-share-no-site = Nowhere to host it? Choose One file or SCORM: they need no address.

## ui/tools/share/options

page-share-shows = What it shows
page-share-panels = Panels
page-share-autoplay = Autoplay
page-share-compare = Opens with A and B
page-share-theme = Theme

## ui/tools/text

page-text-field = Scenario as TOML
page-text-empty = # Every setting is at its default.
page-text-help = The lab follows as you type, and settings and faults leave this text as it is. An omitted key has its safe value.
page-go-to-line = Go to line { $line }
page-discard = Back to what is running
page-on-top = On top of this text
page-adopt = Write these into the text
page-adopt-settings = Write only the settings
page-drop = Drop them

## ui/tools/measure/acks

page-dial-request-ack = Ask on one in
page-dial-ack-conflation = Conflate every
page-acks-note = Click a bar to watch its run. The losses are from a run in which the publisher is not entitled to the topic. AMPS follows its documentation: no server was measured.

## ui/tools/measure/bars

page-bar-and-real = { $name }: { $value }. Real RabbitMQ: { $real }. Opens this run.
page-bar = { $name }: { $value }. Opens this run.

## ui/tools/measure/confirms

page-real-link = { $queue } queue, { $time } round trip
page-match-real = Match a real broker's round trip:
page-dial-window = Window or batch
page-count-lost = { $count } lost
page-count-in-doubt = { $count } in doubt
page-key-lost = Lost, and nobody knows
page-key-in-doubt = In doubt: sent again
page-key-real = Real RabbitMQ, { $time } ms round trip
page-if-cut = If the link is cut now
page-unit-messages = messages
page-confirms-note = Click a bar to watch its run. The cut comes just after a publish, when the most is under way.

## ui/tools/measure/sliders

page-dial-latency = Latency
page-dial-sync = Disk write
page-dial-consumers = Consumers
page-dial-outage = Outage

## ui/tools/measure/storm

page-dial-capacity = Database capacity
page-dial-attempts = Attempts
page-dial-backoff-base = Backoff base
page-dial-backoff-cap = Backoff cap
page-reseed = Draw the jitter again
page-seed = Seed { $seed }
page-axis-time = Time (s)
page-axis-load = Load (handlers)
page-key-load = Load: handlers using the database
page-key-capacity = Capacity
page-key-outage = The outage
page-key-overload = Knocked down by overload
page-storm-note = Click a chart or a bar to watch its run. Recovery is from the end of the outage until 95% of the messages are done. All work takes the same time here, so only jitter parts consumers that fail together: the worst case.
page-table-totals = Totals
page-table-load = Load
page-load-down = At { $time } s: load { $load }, database down
page-load-up = At { $time } s: load { $load }, database up
page-no-overload = ✓ no overload
page-count-dead = † { $count } dead
page-knocked-down = ✕ knocked down { $count }×
page-load-of = Load over time: { $policy }

## ui/tools/measure/window

page-axis-size = Size (messages, log scale)
page-axis-rate = Messages/s (log scale)
page-rate-and-real = { $rate } (real: { $real })
page-rates-at = Size { $size }, in messages/s:
    window { $window },
    batch { $batch }
page-key-window = Window
page-key-batch = Batch
page-key-real-window = Real window
page-key-real-batch = Real batch
page-window-plot = Throughput by size
page-knee = Stops paying at
page-window-real = A real broker nears its top rate more gradually.
page-window-note = Click a size to watch its run.
