### An acklab catalogue, in Fluent (https://projectfluent.org). docs/languages.md says how to translate and use it.
###
### Name the file after its language, as in pl.ftl. Translate only what follows each "=". Keep the ids, the $places and
### the names in [square brackets]. A number can choose a plural of your language: [one], [few], [many], *[other].

# Shown under each lab, if it is not empty. Say who or what made the translation.
language-note = { "" }
# Write these two numbers as your language does. Every other number follows them.
language-number = 1,234,567.89
    .four-digits = 1,234
language-unknown = No catalogue was found for the language “{ $language }”, so this is in English.
language-mistakes =
    { $others ->
        [0] { $file }, line { $line }: { $id }: { $cause }.
       *[other] { $file }, line { $line }: { $id }: { $cause }. `acklab language check` lists this and { $others } more.
    }

## The page around a lab.

host-needs-scripts = This lab needs JavaScript.
host-fetch-failed = { $file } could not be fetched: { $cause }
host-answered = the server answered { $status }
host-too-large = { $file } is over the size limit of { $bytes } bytes.
host-current-line = Current line:

## The headings of `acklab run`.

column-message = message
column-believed = believed
column-fate = fate
column-worked = worked
column-deliveries = deliveries
column-why = why
