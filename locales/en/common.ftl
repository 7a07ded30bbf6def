### Small pieces that stand alone, or fill a place in a sentence.

# $first is every item but the last, with commas between.
list = { $first } and { $last }
list-separator = ,{" "}
count-runs =
    { $runs ->
        [one] { $runs } run
       *[other] { $runs } runs
    }
count-faults =
    { $faults ->
        [one] { $faults } fault
       *[other] { $faults } faults
    }
count-messages =
    { $messages ->
        [one] { $messages } message
       *[other] { $messages } messages
    }

time-microseconds = { $number } µs
time-milliseconds = { $number } ms
time-seconds = { $number } s
time-minutes = { $number } min
time-hours = { $number } h
# Never fewer than two.
time-days = { $number } days

# In a text field, in place of a number. A learner can type these too.
value-none = none
value-unlimited = unlimited

change-on = { $setting } on
change-off = { $setting } off
change-to = { $setting }: { $value }
change-to-shared = { $setting }: the shared value
change-in-queue = { $change } for “{ $queue }”
