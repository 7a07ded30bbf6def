## Keys of a scenario file

key-view-present = Present
    .help = Has the Present button.
key-view-hand-in = Hand in
    .help = Has the Hand in button, if there is a guide.
key-view-student-copy = Student copy
    .help = Its questions and tasks have no answers, so the lab marks nothing. `acklab student-copy` sets it.

## Present

lecture-present = Present
lecture-name = Presentation
lecture-leave = Leave the presentation
lecture-progress = Progress through the slides
lecture-keys = → or Page Down goes on, ← or Page Up goes back, and Esc leaves.
lecture-show-stage = Show the picture
lecture-show-diagram = Show the diagram
lecture-why = Why
lecture-try = One way: { $changes }.
lecture-answer = The answer
lecture-vote = Ask for a show of hands. Click an answer to add a vote, or type its count.
lecture-votes = Votes for { $letter }

## Hand in

homework-hand-in = Hand in
homework-your-name = Your name
homework-save = Save the file
homework-needs-name = Type your name first, so that your teacher knows whose work this is.
homework-privacy = The file has your name, your answers, and the settings and presses of your runs. Nothing is sent from this page.
homework-saved = Look for { $file } in your downloads, and give that file to your teacher.
homework-no-download = Nothing was downloaded? Copy the text into a file.
homework-someone-else = Is this someone else's work, or will someone else use this browser?
homework-start-over = Erase these answers and runs
homework-answered = Questions answered: { $answered } of { $questions }.
homework-tried =
    { $runs ->
        [0] You have not tried a run of your own yet.
        [one] The file will have the run that you tried.
       *[other] The file will have the { $runs } runs that you tried.
    }
homework-earns = It earns { $correct } of { $total }.
homework-unproven = “{ $goal }” is ticked, but no run that was made here with the lab's own controls meets it. Do it again before you hand in.
homework-not-marked-question = This copy does not say what is right. Your last choice is the one that you hand in.
homework-not-marked-tasks = This copy ticks nothing. Your runs are kept for Hand in, and a task counts if any of them meets it.

## A student copy, in Share

homework-student-copy = Student copy, with no answers or hints
homework-keep-original = Keep your own file: you need it to mark what is handed in.
homework-copy-as-written = A student copy is of the lab as written, without your changed settings and pressed buttons.
homework-download-original = Download your own file

## Marking

homework-marking = Mark hand-ins
homework-choose = Drop the students' files here or choose them, with the teacher's file unless that is the open lab. They stay on this computer.
homework-choose-files = Choose files
homework-add-assignment = Add the teacher's file.
homework-at-work = Running each file again…
homework-marked = Files marked: { $marked } of { $files }.
homework-download = Download the CSV
homework-forget = Clear the files
homework-marks = Marks
homework-under-lab = Marked under the open lab.
homework-under-file = Marked under { $file }.
homework-name-column = Name
homework-correct-column = Correct
homework-question-column = Question { $number }
homework-task-column = Task { $number }
homework-score = { $correct } of { $total }
homework-more-rows = Further rows, which are only in the CSV: { $rows }.

## Why a file has no marks

homework-needs-answers = This is a student copy, which has no answers to mark by.
homework-nothing-to-mark = This scenario has no questions or tasks to mark.
homework-not-a-hand-in = This is not a file that Hand in has saved.
homework-too-large = The file is over the size limit of { $bytes } bytes.
homework-beyond-total = The page reads { $bytes } bytes at a time. Add this file again.
homework-too-many-runs = The file is over the limit of { $runs } runs.
homework-damaged = The file was cut short or changed, at line { $line }.
homework-other-version = The file is of version { $version }, which this acklab cannot read.
homework-other-assignment = It is for another assignment: “{ $title }”.
homework-other-wording = It is for another assignment, or for this one with other questions or settings.
homework-bad-answers = The file was changed: its answers do not fit the questions.
homework-bad-run = One of its runs cannot be read: { $cause }
homework-too-long = Some of its runs were too long to run again.
homework-out-of-reach = Some of its runs were left out, since they use a setting or a button that the lab does not offer.
homework-same-name = { $file } has the same name.
