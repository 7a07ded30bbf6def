### Czech, model-translated from locales/en/common.ftl.

# One term for one thing:
#   publisher producent · consumer konzument · service služba · queue fronta · publish publikovat, publikace
#   confirm potvrzení · ack ack · return vrácení · refuse zamítnout · reject odmítnout · drop zahodit
#   work zpracování · done hotovo · stuck uváznout · delivery doručení · attempt pokus · backoff prodleva
#   dead letter mrtvá zpráva · to dead-letter odložit · redrive obnovit · purge vymazat · poison otrávená zpráva
#   binding vazba · routing key směrovací klíč · durable trvalá · persistent perzistentní · publish store úložiště
#   link linka · connection spojení · fault porucha · failure selhání · outage výpadek · deploy nasazení
#   lab laboratoř · run běh · set-up konfigurace · stage scéna · ledger bilance · finder hledač · promise záruka
#   node uzel · leader lídr · majority většina · review revize · finding nález · round trip odezva · worker konzument
#   As in English: broker, exchange (feminine), nack, mandatory, handler, timeout, heartbeat, prefetch, jitter, outbox, relay
#
# A name arrives in the nominative, with unknown gender. So a participant is always the subject of a verb in the
# present tense, and any other name follows a noun that takes the case: "zprávu m1", "ve frontě X", "služby X".
# A selector lists only the forms that differ. Counts are whole numbers, so `many` (fractions) never applies.

list = { $first } a { $last }
list-separator = ,{" "}
count-runs =
    { $runs ->
        [one] { $runs } běh
        [few] { $runs } běhy
       *[other] { $runs } běhů
    }
count-faults =
    { $faults ->
        [one] { $faults } porucha
        [few] { $faults } poruchy
       *[other] { $faults } poruch
    }
count-messages =
    { $messages ->
        [one] { $messages } zpráva
        [few] { $messages } zprávy
       *[other] { $messages } zpráv
    }
time-microseconds = { $number } µs
time-milliseconds = { $number } ms
time-seconds = { $number } s
time-minutes = { $number } min
time-hours = { $number } h
time-days = { $number } d
value-none = žádný
value-unlimited = neomezeně
change-on = { $setting }: zapnuto
change-off = { $setting }: vypnuto
change-to = { $setting }: { $value }
change-to-shared = { $setting }: společná hodnota
change-in-queue = { $change } pro frontu „{ $queue }“
