### Czech, model-translated from locales/en/folders.ftl.

broker-folders = Složky
    .provenance = Zpráva je soubor. Timeouty se řídí dokumentací Amazon SQS.
status-broker_folders = čtyři složky
event-stored_folders =
    .label = zápis { $message } do inbox/
    .sentence =
        { $count ->
            [one] Zpráva { $message } je soubor v inbox/.
           *[other] Zprávy { $message } jsou soubory v inbox/.
        }
    .reason = Restart přežije.
event-stored-transient_folders =
    .label = { $message } do paměti
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message }, ale jen v paměti.
           *[other] { $Broker } má zprávy { $message }, ale jen v paměti.
        }
    .reason = Restart by znamenal ztrátu.
why-not-permitted_folders = { $Publisher } nemá oprávnění k zápisu, a tak se zpráva { $message } nikdy nestane souborem.
why-destroyed-transient_folders = Zpráva { $message } není perzistentní, a tak je jen v paměti, když se { $broker } zastaví.
