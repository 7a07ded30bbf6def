### Czech, model-translated from locales/en/events.ftl.

mention-publisher = producent
    .start = Producent
mention-broker = broker
    .start = Broker
mention-consumer = konzument
    .start = Konzument
mention-database = databáze
    .start = Databáze
mention-nth-consumer = konzument { $number }
    .start = Konzument { $number }
mention-any-consumer = některý konzument
    .start = Některý konzument
title-nth = { $name } { $number }
title-database = DB { $service }
mention-own-database = databáze služby { $service }
    .start = Databáze služby { $service }
title-shared = { $name } ×{ $count }
messages-copies = { $message } ×{ $copies }
messages-and-more =
    { $more ->
        [one] { $first } a { $more } další
        [few] { $first } a { $more } další
       *[other] { $first } a { $more } dalších
    }

status-broker = { "" }
status-publisher =
    { $confirms ->
        [off] bez potvrzování
       *[on] nepotvrzeno: { $number }
    }

row-wait = o { $time } později
    .sentence = O { $time } později.
    .reason = Nic se neděje, dokud nevyprší časovač.
row-fold =
    { $rows ->
        [one] { $rows } další krok
        [few] { $rows } další kroky
       *[other] { $rows } dalších kroků
    }
row-fold-of =
    { $rows ->
        [one] { $rows } další krok, { $messages }
        [few] { $rows } další kroky, { $messages }
       *[other] { $rows } dalších kroků, { $messages }
    }
row-fold-with-losses =
    { $rows ->
        [one] { $rows } další krok, { $messages }: ztraceno { $lost }
        [few] { $rows } další kroky, { $messages }: ztraceno { $lost }
       *[other] { $rows } dalších kroků, { $messages }: ztraceno { $lost }
    }
row-fold-sentence = { $label }.
row-fold-reason = Jsou sbalené, protože každá zpráva dopadne stejně jako ta před ní.
row-in-queue = { $queue }: { $words }
row-of-consumer = { $label } · k{ $number }

event-resent =
    .label = znovu { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } posílá zprávu { $message } znovu.
           *[other] { $Publisher } posílá zprávy { $message } znovu.
        }
    .reason = Pokud první kopie dorazila, budou dvě.
event-published =
    .label = publikace { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } publikuje zprávu { $message }.
           *[other] { $Publisher } publikuje zprávy { $message }.
        }
    .reason = Zprávu si nechává, dokud nepřijde potvrzení.
event-published-plain =
    .label = publikace { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } publikuje zprávu { $message }.
           *[other] { $Publisher } publikuje zprávy { $message }.
        }
    .reason = Žádné potvrzení nepřijde, takže kód má zprávu za odeslanou.
event-kept =
    .label =
        { $count ->
            [one] { $message } čeká v úložišti
           *[other] { $message } čekají v úložišti
        }
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde do úložiště.
           *[other] Zprávy { $message } jdou do úložiště.
        }
    .reason = Spojení není, takže se odešle až po příštím přihlášení.
event-heard-confirm =
    .label = potvrzeno: { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } má zprávu { $message } za bezpečně odeslanou.
           *[other] { $Publisher } má zprávy { $message } za bezpečně odeslané.
        }
    .reason = Víc potvrzení neříká: nic o frontě ani o zpracování.
event-heard-return =
    .label = vráceno: { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } se dozvídá, že zpráva { $message } nedorazila do žádné fronty.
           *[other] { $Publisher } se dozvídá, že zprávy { $message } nedorazily do žádné fronty.
        }
    .reason = Nové odeslání by nepomohlo, a tak hlásí selhání.
event-heard-nack =
    .label = přišel nack: { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } se dozvídá, že zpráva { $message } nebyla přijata.
           *[other] { $Publisher } se dozvídá, že zprávy { $message } nebyly přijaty.
        }
    .reason = Může odeslání zopakovat, nebo vyvolat výstrahu.
event-heard-refusal =
    .label = zamítnuto: { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } má zprávu { $message } za zamítnutou.
           *[other] { $Publisher } má zprávy { $message } za zamítnuté.
        }
    .reason = Přišla chyba a žádné potvrzení.
event-ack-overlooked =
    .label = ack pro { $message } přehlédnut
    .sentence =
        { $count ->
            [one] { $Publisher } přehlíží ack pro zprávu { $message }.
           *[other] { $Publisher } přehlíží ack pro zprávy { $message }.
        }
    .reason = Měl příznak multiple, ale započítalo se jen jeho poslední číslo.
event-return-unheard =
    .label = bez posluchače: vrácení ignorováno
    .sentence =
        { $count ->
            [one] Zpráva { $message } se vrací a žádný kód neposlouchá.
           *[other] Zprávy { $message } se vracejí a žádný kód neposlouchá.
        }
    .reason = Kvůli mandatory publikace neselže; je potřeba posluchač vrácených zpráv.
event-success-unheard =
    .label = ack pro { $message } kód nedostane
    .sentence =
        { $count ->
            [one] Ack pro zprávu { $message } nedorazí k žádnému handleru.
           *[other] Ack pro zprávy { $message } nedorazí k žádnému handleru.
        }
    .reason = Bez úložiště dostane ack úspěšné publikace jen handler poslední šance.
event-failure-unheard =
    .label = o selhání { $message } kód neví
    .sentence =
        { $count ->
            [one] Chybový ack pro zprávu { $message } nedorazí k žádnému handleru.
           *[other] Chybový ack pro zprávy { $message } nedorazí k žádnému handleru.
        }
    .reason = Program pokračuje, jako by bylo vše v pořádku.
event-confirm-timeout =
    .label = včas nepotvrzeno: { $message }
    .sentence =
        { $count ->
            [one] Končí čas na potvrzení zprávy { $message }.
           *[other] Končí čas na potvrzení zpráv { $message }.
        }
    .reason = Bez potvrzení je výsledek neznámý: { $broker } zprávu klidně může mít.
event-outbox-keeps =
    .label = outbox drží { $message }
    .sentence =
        { $count ->
            [one] Outbox drží zprávu { $message }.
           *[other] Outbox drží zprávy { $message }.
        }
    .reason = Co je na disku, pád přežije a odešle se po něm.
event-in-doubt =
    .label = nejisté: { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } neví, co se stalo se zprávou { $message }.
           *[other] { $Publisher } neví, co se stalo se zprávami { $message }.
        }
    .reason = Spojení zaniklo dřív, než přišla odpověď.
event-gave-up =
    .label = vzdává { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } vzdává odeslání zprávy { $message }.
           *[other] { $Publisher } vzdává odeslání zpráv { $message }.
        }
    .reason = Kód o tom ví a může vyvolat výstrahu.
event-forgotten =
    .label = zapomíná { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } zapomíná zprávu { $message }.
           *[other] { $Publisher } zapomíná zprávy { $message }.
        }
    .reason = Potvrzení nepřišlo a znovu už nic odesláno nebude.
event-publish-lost =
    .sentence =
        { $count ->
            [one] Publikace zprávy { $message } se ztrácí na lince.
           *[other] Publikace zpráv { $message } se ztrácí na lince.
        }
event-delivery-lost =
    .sentence =
        { $count ->
            [one] Doručení zprávy { $message } se ztrácí na lince.
           *[other] Doručení zpráv { $message } se ztrácí na lince.
        }
event-answer-lost =
    .sentence =
        { $count ->
            [one] Odpověď na zprávu { $message } se ztrácí na lince.
           *[other] Odpověď na zprávy { $message } se ztrácí na lince.
        }
event-received =
    .sentence =
        { $count ->
            [one] { $Broker } čte zprávu { $message }.
           *[other] { $Broker } čte zprávy { $message }.
        }
event-stored-transient =
    .label = { $message } do fronty, ne trvale
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message }, ale ne uloženou trvale.
           *[other] { $Broker } má zprávy { $message }, ale ne uložené trvale.
        }
    .reason = Restart by znamenal ztrátu.
event-stored-unsynced =
    .label = směrování + zápis { $message }
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message } zapsanou, ale nesynchronizovanou na disk.
           *[other] { $Broker } má zprávy { $message } zapsané, ale nesynchronizované na disk.
        }
    .reason = Restart zápis zachová; brzký výpadek napájení ne.
event-stored =
    .label = uložení { $message }
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message } zapsanou na disku.
           *[other] { $Broker } má zprávy { $message } zapsané na disku.
        }
    .reason = Od této chvíle nese odpovědnost broker.
event-redelivering =
    .label = znovu doručení { $message }
    .sentence =
        { $count ->
            [one] Zpráva { $message } je znovu na cestě; příjemcem je { $consumer }.
           *[other] Zprávy { $message } jsou znovu na cestě; příjemcem je { $consumer }.
        }
    .reason = { $Broker } nemá ack za dokončené zpracování, takže zprávu nemůže pustit.
event-delivering-from =
    .label = doručení { $message } z { $queue }
    .sentence =
        { $count ->
            [one] Fronta { $queue } doručuje zprávu { $message }; příjemcem je { $consumer }.
           *[other] Fronta { $queue } doručuje zprávy { $message }; příjemcem je { $consumer }.
        }
    .reason = Svou kopii si nechává, dokud nepřijde ack.
event-delivering =
    .label = doručení { $message }
    .sentence =
        { $count ->
            [one] { $Broker } doručuje zprávu { $message }; příjemcem je { $consumer }.
           *[other] { $Broker } doručuje zprávy { $message }; příjemcem je { $consumer }.
        }
    .reason = Svou kopii si nechává v processing/, dokud nepřijde ack.
event-extended =
    .sentence =
        { $count ->
            [one] Timeout zprávy { $message } se prodlužuje: nově vyprší za { $time }.
           *[other] Timeout zpráv { $message } se prodlužuje: nově vyprší za { $time }.
        }
event-stale-ack =
    .label = opožděný ack: beze změny
    .sentence = Opožděný ack nic nemění.
    .reason = Zpráva se mezitím posunula dál. SQS tento případ nechává otevřený; ignorovat ho je naše volba.
event-closed-forbidden =
    .label = zavření 403 ACCESS_REFUSED
    .sentence = { $Broker } zavírá kanál s kódem 403.
    .reason = Žádný nack nepřijde: co bylo nepotvrzené, takové zůstane.
event-closed-not-found =
    .label = zavření 404 NOT_FOUND
    .sentence = { $Broker } zavírá kanál s kódem 404.
    .reason = Nepřijde nack ani vrácení: co bylo nepotvrzené, takové zůstane.
event-closed-timeout =
    .label = zavření 406: timeout acku
    .sentence = { $Broker } zavírá s kódem 406 kanál, který používá { $who }.
    .reason = Jedno doručení bylo příliš dlouho bez acku a do fronty se vracejí všechna doručení kanálu. RabbitMQ 4.3 zruší odběr jen tomuto konzumentovi.
event-blocked =
    .label = connection.blocked
    .sentence = { $Broker } přestává číst, co posílá { $who }.
    .reason = Volání publikace nehlásí chybu; jen nedostanou odpověď.
event-unblocked =
    .label = connection.unblocked
    .sentence = { $Broker } opět čte, co posílá { $who }.
    .reason = Vše, co čekalo, se teď vyřídí v původním pořadí.
event-logged-on-empty =
    .label = ack přihlášení: nemá nic
    .sentence = Ack přihlášení říká, že od tohoto klienta není v žádném logu nic.
    .reason = HA klient pošle znovu celé své úložiště.
event-logged-on =
    .label = ack přihlášení: má až po { $number }
    .sentence = Ack přihlášení říká, že log má vše až po číslo { $number }.
    .reason = HA klient tyto zprávy z úložiště smaže a znovu pošle jen zbytek.
event-delivered =
    .sentence =
        { $count ->
            [one] { $Consumer } začíná zpracovávat zprávu { $message }.
           *[other] { $Consumer } začíná zpracovávat zprávy { $message }.
        }
event-skipped =
    .label = { $message } už zná: přeskočí
    .sentence =
        { $count ->
            [one] { $Consumer } zjišťuje, že zpráva { $message } už je hotová.
           *[other] { $Consumer } zjišťuje, že zprávy { $message } už jsou hotové.
        }
    .reason = Id zprávy už má { $database }, takže se zpracování neopakuje.
event-worked =
    .label = zápis { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } zpracovává zprávu { $message }.
           *[other] { $Consumer } zpracovává zprávy { $message }.
        }
    .reason = Toto je vedlejší účinek. { $Broker } o něm nic neví.
event-poisoned =
    .label =
        { $count ->
            [one] { $message } selhává
           *[other] { $message } selhávají
        }
    .sentence =
        { $count ->
            [one] Zpracování zprávy { $message } selhává.
           *[other] Zpracování zpráv { $message } selhává.
        }
    .reason = Zpráva je otrávená: čekání nepomůže.
event-attempts-spent =
    .label = { $message }: nezbývá pokus
    .sentence =
        { $count ->
            [one] Zpráva { $message } přichází s vyčerpanými pokusy.
           *[other] Zprávy { $message } přicházejí s vyčerpanými pokusy.
        }
    .reason = Obnovení zachovalo jejich počet, takže se zpracování ani nezkusí.
event-write-failed =
    .label = zápis { $message } selhal
    .sentence =
        { $count ->
            [one] Zápis pro zprávu { $message } selhává.
           *[other] Zápis pro zprávy { $message } selhává.
        }
    .reason = { $Database } má výpadek.
event-hung =
    .label = handler se zasekl: { $message }
    .sentence =
        { $count ->
            [one] Handler zprávy { $message } nikdy neskončí.
           *[other] Handler zpráv { $message } nikdy neskončí.
        }
    .reason = Spojení je v pořádku, takže to může odhalit jen timeout.
event-interrupted =
    .sentence =
        { $count ->
            [one] Handler zprávy { $message } zaniká se svým procesem.
           *[other] Handler zpráv { $message } zaniká se svým procesem.
        }
event-held-at-exit =
    .sentence =
        { $count ->
            [one] { $Consumer } ve chvíli ukončení procesu stále drží zprávu { $message }.
           *[other] { $Consumer } ve chvíli ukončení procesu stále drží zprávy { $message }.
        }
event-cannot-settle =
    .label = nelze poslat ack { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } nemůže zprávu { $message } vyřídit.
           *[other] { $Consumer } nemůže zprávy { $message } vyřídit.
        }
    .reason = Kanál zanikl a delivery tag zaniká se svým kanálem.
event-sleeping =
    .label = spí { $time }
    .sentence =
        { $count ->
            [one] { $Consumer } spí { $time }, než zkusí zprávu { $message } znovu.
           *[other] { $Consumer } spí { $time }, než zkusí zprávy { $message } znovu.
        }
    .reason = Mezitím drží své místo v prefetchi a timeout acku běží dál.
event-buffered =
    .label = { $message } v bufferu
    .sentence =
        { $count ->
            [one] { $Consumer } nemá pro zprávu { $message } volný handler.
           *[other] { $Consumer } nemá pro zprávy { $message } volný handler.
        }
    .reason = Doručení čeká v paměti a timeout acku přitom běží.
event-discarded =
    .label = zahozeno z bufferu: { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } zahazuje zprávu { $message } ze svého bufferu.
           *[other] { $Consumer } zahazuje zprávy { $message } ze svého bufferu.
        }
    .reason = Kanál zanikl a vše, co v něm bylo bez acku, už má { $broker } zpět ve frontě.
event-called =
    .label = volání pro { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } volá pro zprávu { $message } API { $api } a volání se projeví.
           *[other] { $Consumer } volá pro zprávy { $message } API { $api } a volání se projeví.
        }
    .reason = Toto volání nekryje žádná transakce, takže ho nic nevezme zpět.
event-call-repeated =
    .label = volání pro { $message }: známý klíč
    .sentence =
        { $count ->
            [one] { $Consumer } znovu volá pro zprávu { $message } API { $api }, bez účinku.
           *[other] { $Consumer } znovu volá pro zprávy { $message } API { $api }, bez účinku.
        }
    .reason = API { $api } si pamatuje klíč idempotence a zopakuje svou první odpověď.
event-call-failed =
    .label = volání pro { $message } selhalo
    .sentence =
        { $count ->
            [one] Volání API { $api } pro zprávu { $message } selhává.
           *[other] Volání API { $api } pro zprávy { $message } selhává.
        }
    .reason = API { $api } má výpadek.
event-reply-lost =
    .label = { $api } bez odpovědi: { $message }
    .sentence =
        { $count ->
            [one] Odpověď API { $api } pro zprávu { $message } se ztrácí.
           *[other] Odpověď API { $api } pro zprávy { $message } se ztrácí.
        }
    .reason = Volání se projevilo, ale { $consumer } to od selhání nerozezná.
event-step-failed =
    .label = krok pro { $message } selhal
    .sentence =
        { $count ->
            [one] Jeden krok pro zprávu { $message } selhává.
           *[other] Jeden krok pro zprávy { $message } selhává.
        }
    .reason = Potřeboval odpověď, ale { $broker } hlásí chybu, nebo mlčí.
event-recorded =
    .label = outbox: { $routing-key } { $message }
    .sentence =
        { $count ->
            [one] Zápis zároveň ukládá „{ $routing-key }“ pro zprávu { $message } do outboxu, který vede { $publisher }.
           *[other] Zápis zároveň ukládá „{ $routing-key }“ pro zprávy { $message } do outboxu, který vede { $publisher }.
        }
    .reason = Obojí je v jedné transakci, takže jedno nikdy není bez druhého.
event-published-onward =
    .label = { $routing-key } { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } publikuje „{ $routing-key }“ pro zprávu { $message }.
           *[other] { $Publisher } publikuje „{ $routing-key }“ pro zprávy { $message }.
        }
    .reason = Při každém odeslání má stejné id, takže další služba opakování pozná.
event-unheeded =
    .label = { $routing-key } nikdo neodebírá
    .sentence = Žádná služba neodebírá „{ $routing-key }“.
    .reason = Řetěz tady končí, takže se nic neztrácí.
event-set-aside =
    .label = relay nechává { $message } stranou
    .sentence =
        { $count ->
            [one] Relay, který provozuje { $publisher }, hlásí, že zprávu { $message } nemůže odeslat.
           *[other] Relay, který provozuje { $publisher }, hlásí, že zprávy { $message } nemůže odeslat.
        }
    .reason = Zpráva zůstává v outboxu a po opravě se odešle znovu.
event-starved =
    .sentence =
        { $count ->
            [one] { $Broker } má konzumenta, který drží zprávu { $message }, za mrtvého.
           *[other] { $Broker } má konzumenta, který drží zprávy { $message }, za mrtvého.
        }
event-connection-starved =
    .label = bez heartbeatů: spojení zavřeno
    .sentence = { $Broker } zavírá spojení, které používá { $who }.
    .reason = Jediné vlákno klienta zabírá handler, takže se žádný heartbeat neodeslal. Klient to pozná, až handler skončí.
event-stopping =
    .label = pokyn skončit
    .sentence = { $Who } dostává pokyn skončit a další zprávy už nebere.
    .reason = Co drží, zůstává bez acku, dokud to nedokončí nebo neskončí.
event-replaced =
    .label = stará verze končí
    .sentence = Končí stará verze, ve které dosud běží { $who }.
    .reason = Co zůstalo bez acku, bude doručeno znovu.
event-overloaded =
    .label = přetížení: { $number } najednou
    .sentence = { $Database } kolabuje.
    .reason =
        { $number ->
            [one] { $number } handler najednou obsloužit nedokáže.
            [few] { $number } handlery najednou obsloužit nedokáže.
           *[other] { $number } handlerů najednou obsloužit nedokáže.
        }
event-exited =
    .label = hned končí
    .sentence = { $Publisher } končí hned po poslední publikaci.
    .reason = Obvykle data stihnou odejít. Tentokrát ne.
event-heartbeats-missed =
    .label = heartbeaty nepřišly
    .sentence = { $Who } vzdává spojení.
    .reason = Chybějící heartbeaty jsou jedinou známkou ztichlé linky a jistota přijde až po dvou až třech intervalech.
event-connection-reset =
    .sentence = { $Who } zjišťuje, že spojení zaniklo.
event-disconnected =
    .label = odpojeno
    .sentence = { $Who } ztrácí spojení.
    .reason = Bude se dál pokoušet navázat nové.
event-connected =
    .label = nové spojení
    .sentence = { $Who } má nové spojení.
    .reason = Ze starého se nic nepřenáší.
event-nothing-to-fix =
    .label = není co opravit
    .sentence = Oprava nenachází žádnou poruchu.
    .reason = Opravuje otrávené zprávy a vazbu, exchange nebo oprávnění, které rozbila porucha. Nastavení nemění.
event-all-poison =
    .label = všechny zprávy otrávené
    .sentence = Všechny zprávy jsou otrávené.
    .reason = Každé zpracování selže, dokud někdo neopraví příčinu.
event-unroutable =
    .label = žádná fronta pro { $message }
    .sentence = Klíč „{ $routing-key }“ nevede do žádné fronty.
    .reason =
        { $count ->
            [one] Exchange nemá zprávu { $message } kam dát. Pro RabbitMQ to není chyba.
           *[other] Exchange nemá zprávy { $message } kam dát. Pro RabbitMQ to není chyba.
        }
event-no-exchange =
    .label = chybí exchange: { $message } zahozeno
    .sentence =
        { $count ->
            [one] Exchange „{ $exchange }“ pro zprávu { $message } neexistuje.
           *[other] Exchange „{ $exchange }“ pro zprávy { $message } neexistuje.
        }
    .reason = To je chyba, která zavře kanál.
event-not-permitted =
    .label = bez oprávnění: { $message } zahozeno
    .sentence =
        { $count ->
            [one] { $Broker } zahazuje zprávu { $message }.
           *[other] { $Broker } zahazuje zprávy { $message }.
        }
    .reason = { $Publisher } sem nesmí publikovat.
event-on-closed-channel =
    .label = zavřeno: { $message } zahozeno
    .sentence =
        { $count ->
            [one] { $Broker } zahazuje zprávu { $message }.
           *[other] { $Broker } zahazuje zprávy { $message }.
        }
    .reason = Publikace přišla zavřeným kanálem nebo spojením.
event-not-accepted =
    .label = nelze přijmout { $message }
    .sentence =
        { $count ->
            [one] { $Broker } nemůže zprávu { $message } přijmout.
           *[other] { $Broker } nemůže zprávy { $message } přijmout.
        }
    .reason = Dozví se to jen producent, který si vyžádal odpověď.
event-turned-away =
    .label = plno: { $message } nepřijato
    .sentence =
        { $count ->
            [one] { $Broker } zprávu { $message } nepřijímá.
           *[other] { $Broker } zprávy { $message } nepřijímá.
        }
    .reason = Fronta dosáhla limitu délky.
event-duplicate =
    .label = duplikát { $message } zahozen
    .sentence =
        { $count ->
            [one] { $Broker } zahazuje druhou kopii zprávy { $message }.
           *[other] { $Broker } zahazuje druhou kopii zpráv { $message }.
        }
    .reason = Toto jméno klienta a pořadové číslo už v logu má.
event-not-on-disk =
    .label = { $message } mimo disk: pryč
    .sentence =
        { $count ->
            [one] Zpráva { $message } je pryč.
           *[other] Zprávy { $message } jsou pryč.
        }
    .reason =
        { $count ->
            [one] Na disk se nedostala.
           *[other] Na disk se nedostaly.
        }
event-no-dead-queue =
    .label = { $message }: chybí fronta mrtvých zpráv
    .sentence =
        { $count ->
            [one] Mrtvou zprávu { $message } nepřebírá žádná fronta.
           *[other] Mrtvé zprávy { $message } nepřebírá žádná fronta.
        }
    .reason = Na dead-letter exchange není nic navázáno.
event-dead-queue-full =
    .label = cíl pro { $message } je plný
    .sentence =
        { $count ->
            [one] Mrtvou zprávu { $message } nepřebírá žádná fronta.
           *[other] Mrtvé zprávy { $message } nepřebírá žádná fronta.
        }
    .reason = Cílová fronta je plná.
event-cycle =
    .label = cyklus mrtvých zpráv: { $message }
    .sentence =
        { $count ->
            [one] Zpráva { $message } se nesmí vrátit do fronty, ze které už byla odložena.
           *[other] Zprávy { $message } se nesmějí vrátit do fronty, ze které už byly odloženy.
        }
    .reason = Takový cyklus přeruší jen odmítnutí konzumentem.
event-unread =
    .label = nepřečteno, pryč: { $message }
    .sentence =
        { $count ->
            [one] Zpráva { $message } je pryč.
           *[other] Zprávy { $message } jsou pryč.
        }
    .reason =
        { $count ->
            [one] { $Broker } ji ještě nemá ze spojení přečtenou.
           *[other] { $Broker } je ještě nemá ze spojení přečtené.
        }
event-copy-confirmed =
    .label = potvrzení kopie { $message }
    .sentence =
        { $count ->
            [one] { $Broker } potvrzuje novou kopii zprávy { $message }.
           *[other] { $Broker } potvrzuje novou kopii zpráv { $message }.
        }
    .reason = Teprve teď je bezpečné poslat ack za originál.
event-confirm =
    .label = potvrzení { $message }
    .sentence =
        { $count ->
            [one] { $Broker } potvrzuje zprávu { $message }.
           *[other] { $Broker } potvrzuje zprávy { $message }.
        }
    .reason = Konzumenti v potvrzení nehrají žádnou roli.
event-nack =
    .label = nack { $message }
    .sentence =
        { $count ->
            [one] { $Broker } posílá nack pro zprávu { $message }.
           *[other] { $Broker } posílá nack pro zprávy { $message }.
        }
    .reason =
        { $count ->
            [one] Nemůže za ni převzít odpovědnost.
           *[other] Nemůže za ně převzít odpovědnost.
        }
event-return =
    .label = vrácení { $message }
    .sentence =
        { $count ->
            [one] { $Broker } vrací zprávu { $message }.
           *[other] { $Broker } vrací zprávy { $message }.
        }
    .reason = Zpráva má příznak mandatory a neodpovídá žádné frontě: 312 NO_ROUTE. Případné potvrzení přijde až po vrácení.
event-refusal =
    .label = zamítnutí { $message }
    .sentence =
        { $count ->
            [one] { $Broker } zamítá zprávu { $message }.
           *[other] { $Broker } zamítá zprávy { $message }.
        }
    .reason = { $Publisher } nemá oprávnění k zápisu.
event-persisted =
    .label = persisted { $message }
    .sentence =
        { $count ->
            [one] { $Broker } posílá pro zprávu { $message } ack typu persisted.
           *[other] { $Broker } posílá pro zprávy { $message } ack typu persisted.
        }
    .reason = O odběratelích to nic neříká.
event-completed =
    .label = completed { $message }
    .sentence =
        { $count ->
            [one] { $Broker } posílá pro zprávu { $message } ack typu completed.
           *[other] { $Broker } posílá pro zprávy { $message } ack typu completed.
        }
    .reason = Starší klient si ho musí vyžádat, aby viděl selhání.
event-not-entitled =
    .label = { $message }: bez oprávnění
    .sentence =
        { $count ->
            [one] { $Broker } posílá chybový ack pro zprávu { $message }.
           *[other] { $Broker } posílá chybový ack pro zprávy { $message }.
        }
    .reason = Selhání dostane vlastní ack; předpokládáme, že odchází ihned.
event-failure =
    .label = { $message }: selhání
    .sentence =
        { $count ->
            [one] { $Broker } posílá chybový ack pro zprávu { $message }.
           *[other] { $Broker } posílá chybový ack pro zprávy { $message }.
        }
    .reason = Selhání dostane vlastní ack; předpokládáme, že odchází ihned.
event-entered =
    .sentence =
        { $count ->
            [one] Zpráva { $message } vstupuje do fronty { $queue }.
           *[other] Zprávy { $message } vstupují do fronty { $queue }.
        }
event-deleted =
    .sentence =
        { $count ->
            [one] { $Broker } má ack a maže zprávu { $message }.
           *[other] { $Broker } má ack a maže zprávy { $message }.
        }
event-original-deleted =
    .sentence =
        { $count ->
            [one] { $Broker } maže originál zprávy { $message }.
           *[other] { $Broker } maže originál zpráv { $message }.
        }
event-redriven =
    .label = { $message } zpět z dead/
    .sentence =
        { $count ->
            [one] Zpráva { $message } je zpět ve frontě.
           *[other] Zprávy { $message } jsou zpět ve frontě.
        }
    .reason = Pro broker je to nová zpráva; id v jejím těle je stejné.
event-waits =
    .label =
        { $count ->
            [one] { $message } čeká { $time }
           *[other] { $message } čekají { $time }
        }
    .sentence =
        { $count ->
            [one] Zpráva { $message } je skrytá na { $time }.
           *[other] Zprávy { $message } jsou skryté na { $time }.
        }
    .reason = Ostatní zprávy mezitím pokračují.
event-held =
    .label = zadrženo: { $message }
    .sentence =
        { $count ->
            [one] Fronta „{ $queue }“ zadržuje mrtvou zprávu { $message }.
           *[other] Fronta „{ $queue }“ zadržuje mrtvé zprávy { $message }.
        }
    .reason = Má nastaveno at-least-once a zkusí to znovu.
event-dead-full =
    .label = plno: { $message } do dead/
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde do dead/.
           *[other] Zprávy { $message } jdou do dead/.
        }
    .reason = Fronta dosáhla limitu délky.
event-dead-expired =
    .label = vypršelo: { $message } do dead/
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde do dead/.
           *[other] Zprávy { $message } jdou do dead/.
        }
    .reason = Čekání překročilo TTL.
event-dead-for-a-time =
    .label = { $message } do dead/
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde do dead/.
           *[other] Zprávy { $message } jdou do dead/.
        }
    .reason = Pokud se tam nikdo nepodívá, za { $time } vyprší.
event-dead =
    .label = { $message } do dead/
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde do dead/.
           *[other] Zprávy { $message } jdou do dead/.
        }
    .reason =
        { $count ->
            [one] Zůstane tam, dokud se někdo nepodívá.
           *[other] Zůstanou tam, dokud se někdo nepodívá.
        }
event-queue-full =
    .label = plno: { $message } nepřijato
    .sentence =
        { $count ->
            [one] Fronta „{ $queue }“ zprávu { $message } nepřijímá.
           *[other] Fronta „{ $queue }“ zprávy { $message } nepřijímá.
        }
    .reason = Dosáhla limitu délky.
event-oldest-dropped =
    .label = plno: nejstarší { $message } zahozeno
    .sentence =
        { $count ->
            [one] { $Broker } zahazuje zprávu { $message } a uvolňuje tak místo.
           *[other] { $Broker } zahazuje zprávy { $message } a uvolňuje tak místo.
        }
    .reason = Producent se to nedozví.
event-expired =
    .label = vypršelo: { $message }
    .sentence =
        { $count ->
            [one] { $Broker } ničí zprávu { $message }.
           *[other] { $Broker } ničí zprávy { $message }.
        }
    .reason = Čekání překročilo TTL.
event-purged =
    .label = vymazáno: { $message }
    .sentence =
        { $count ->
            [one] Zpráva { $message } se maže z dead/.
           *[other] Zprávy { $message } se mažou z dead/.
        }
    .reason = Byla to poslední kopie.
event-transient-gone =
    .label = neperzistentní { $message } pryč
    .sentence =
        { $count ->
            [one] Zpráva { $message } je pryč.
           *[other] Zprávy { $message } jsou pryč.
        }
    .reason = Co není perzistentní, zastavení nepřežije.
event-queue-gone =
    .label = fronta pryč, s ní { $message }
    .sentence =
        { $count ->
            [one] Zpráva { $message } je pryč.
           *[other] Zprávy { $message } jsou pryč.
        }
    .reason = Fronta nebyla trvalá.
event-unsynced-gone =
    .label = { $message } bez synchronizace: pryč
    .sentence =
        { $count ->
            [one] Zpráva { $message } je pryč.
           *[other] Zprávy { $message } jsou pryč.
        }
    .reason = Zápis nebyl synchronizován na disk.
event-destroyed =
    .label = zničeno: { $message }
    .sentence =
        { $count ->
            [one] { $Broker } ničí zprávu { $message }.
           *[other] { $Broker } ničí zprávy { $message }.
        }
    .reason =
        { $count ->
            [one] Další pokus už nebude a žádná fronta mrtvých zpráv ji nepřevzala.
           *[other] Další pokus už nebude a žádná fronta mrtvých zpráv je nepřevzala.
        }
event-wait-over =
    .label = { $message } opět na řadě
    .sentence =
        { $count ->
            [one] Zpráva { $message } je připravena na další pokus.
           *[other] Zprávy { $message } jsou připraveny na další pokus.
        }
    .reason = Čas bývá nejlevnější oprava.
event-timed-out =
    .label = timeout: { $message } zpět
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde zpět do fronty.
           *[other] Zprávy { $message } jdou zpět do fronty.
        }
    .reason = Ack nepřišel včas. Handler, který ještě běží, se tím nezastaví.
event-requeued =
    .label = { $message } zpět do fronty
    .sentence =
        { $count ->
            [one] Zpráva { $message } jde zpět do fronty.
           *[other] Zprávy { $message } jdou zpět do fronty.
        }
    .reason = Ack nepřišel, takže { $broker } musí předpokládat, že zpracování neproběhlo.
event-dead-lettered =
    .label = { $message } do { $queue }
    .sentence =
        { $count ->
            [one] Zpráva { $message } se odkládá jako mrtvá do fronty { $queue }.
           *[other] Zprávy { $message } se odkládají jako mrtvé do fronty { $queue }.
        }
    .reason =
        { $count ->
            [one] Tam ji směruje dead-letter exchange.
           *[other] Tam je směruje dead-letter exchange.
        }
event-ack-on-receipt =
    .label = ack { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } posílá ack pro zprávu { $message } ještě před zpracováním.
           *[other] { $Consumer } posílá ack pro zprávy { $message } ještě před zpracováním.
        }
    .reason = { $Broker } zprávu smaže, takže jediná kopie je v paměti konzumenta.
event-ack =
    .label = ack { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } posílá ack pro zprávu { $message }.
           *[other] { $Consumer } posílá ack pro zprávy { $message }.
        }
    .reason = Jakmile ack dorazí, { $broker } svou kopii smaže.
event-reject =
    .label = odmítnutí { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } odmítá zprávu { $message }.
           *[other] { $Consumer } odmítá zprávy { $message }.
        }
    .reason = Odmítnutá zpráva jde do fronty mrtvých zpráv, pokud nějaká je.
event-release =
    .label = { $message } zkusit později
    .sentence =
        { $count ->
            [one] { $Consumer } předává zprávu { $message } zpět k pozdějšímu pokusu.
           *[other] { $Consumer } předává zprávy { $message } zpět k pozdějšímu pokusu.
        }
    .reason = Tím se uvolní místo v prefetchi.
event-requeue =
    .label = { $message } zpět do fronty
    .sentence =
        { $count ->
            [one] { $Consumer } dává zprávu { $message } rovnou zpět do fronty.
           *[other] { $Consumer } dává zprávy { $message } rovnou zpět do fronty.
        }
    .reason = Před dalším pokusem se vůbec nečeká.
event-extend =
    .label = prodloužení { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } prodlužuje timeout zprávy { $message }.
           *[other] { $Consumer } prodlužuje timeout zpráv { $message }.
        }
    .reason = Zpracování stále běží.
event-republish =
    .label = kopie { $message } k čekání
    .sentence =
        { $count ->
            [one] { $Consumer } publikuje kopii zprávy { $message } do čekací fronty.
           *[other] { $Consumer } publikuje kopii zpráv { $message } do čekací fronty.
        }
    .reason = RabbitMQ 4.2 vlastní prodlevu nemá. Pokusy se počítají v hlavičce.
event-park =
    .label = odložení { $message }
    .sentence =
        { $count ->
            [one] { $Consumer } publikuje zprávu { $message } do dead/.
           *[other] { $Consumer } publikuje zprávy { $message } do dead/.
        }
    .reason = Další odmítnutí by zprávu jen znovu poslalo do smyčky pokusů.
