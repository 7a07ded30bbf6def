### Czech, model-translated from locales/en/cluster.ftl.

key-broker-nodes = Uzly
    .help = Kolik má broker uzlů: 1, 3 nebo 5. Každá fronta, případně její lídr, začíná na uzlu 1.
key-publisher-node = Uzel producenta
    .help = První adresa producenta. Dokud tento uzel neběží, použije další.
key-consumer-node = Uzel konzumenta
    .help = První adresa konzumenta. Dokud tento uzel neběží, použije další.
key-action-node = Uzel
    .help = Uzel clusteru, kterého se akce týká. Vynecháno: všechny, u `isolate` uzel 1.
verb-isolate = Izolovat uzel
    .button = Izolovat
    .help = Odřízne jeden uzel od ostatních. Jeho klienti zůstanou připojeni a nic se nedozvědí.
action-crash-node = Shodit uzel { $number }
action-restart-node = Restartovat uzel { $number }
action-isolate-node = Izolovat uzel { $number }

error-no-node = uzel { $node } neexistuje: `broker.nodes` je { $nodes }
error-no-cluster = izolovat lze jen uzel clusteru RabbitMQ: nastavte `broker.nodes` na 3 nebo 5
error-takes-no-node = uzel přijímají jen `crash-broker`, `restart-broker` a `isolate`
error-which-setting = `{ $typed }` může být `{ $one }` nebo `{ $other }`

node-name = Uzel { $number }
node-leader = lídr
node-follower = replika
node-down = neběží
node-cut-off = odříznut
node-leader-cut-off = lídr, odříznut
node-has-queue = má frontu
node-has-no-queue = bez fronty
node-no-copies = Bez zpráv
node-more = +{ $count }
node-uncommitted = Zapsáno zde, ale zatím ne na většině uzlů
node-clients = Klienti: { $clients }
node-no-clients = Bez klientů
node-fault = { $fault }: uzel { $number }
cluster-majority = Uzly v kontaktu: { $joined } z { $nodes }. K potvrzení je třeba mít zprávu alespoň na { $needed } z nich.
cluster-no-leader = Uzly v kontaktu: { $joined } z { $nodes }. Nového lídra si teprve musejí zvolit.
cluster-no-majority = Chybí většina (uzly v kontaktu: { $joined } z { $nodes }), takže se nic nepotvrzuje ani nedoručuje.
cluster-classic = Fronta typu classic je na jednom uzlu. Ostatní její kopii nemají.

fired-crash-broker_cluster =
    .label = všechny uzly bez napájení
    .sentence = Všechny uzly přicházejí o napájení.
    .reason = Zůstane jen to, co bylo synchronizováno na disk.
fired-restart-broker_cluster =
    .label = restart všech uzlů
    .sentence = Všechny uzly se vypínají kvůli restartu.
    .reason = Co nebylo trvalé, je pryč.
fired-crash-node =
    .label = uzel { $number } bez napájení
    .sentence = Uzel { $number } přichází o napájení.
    .reason = Jeho klienti ztratí spojení a zkusí další uzel.
fired-restart-node =
    .label = restart uzlu { $number }
    .sentence = Uzel { $number } se vypíná kvůli restartu.
    .reason = Jeho klienti ztratí spojení a zkusí další uzel.
fired-isolate =
    .label = uzel { $number } odříznut
    .sentence = Uzel { $number } je odříznut od ostatních uzlů.
    .reason = Jeho klienti se k němu dál dostanou, takže žádnou chybu nevidí.
over-node-stop =
    .label = uzel { $number } opět běží
    .sentence = Uzel { $number } opět běží.
    .reason = Má to, co bylo na jeho disku. Klienti, kteří přešli jinam, tam zůstanou.
over-isolate =
    .label = uzel { $number } je zpět
    .sentence = Uzel { $number } má opět spojení s ostatními uzly.
    .reason = Co jeho klienti mezitím poslali, teď může projít.
event-node-given-up =
    .label = uzel { $number } odepsán
    .sentence = Uzel { $number } a ostatní uzly se navzájem prohlašují za nedostupné.
    .reason = Přes minutu o sobě neslyšely.
event-elected =
    .label = lídrem je uzel { $number }
    .sentence = Většina volí uzel { $number } lídrem front typu quorum.
    .reason = Má každou zprávu, kterou fronta typu quorum potvrdila.
event-declared =
    .label = { $queue } je teď na uzlu { $number }
    .sentence = Fronta „{ $queue }“ je deklarována na uzlu { $number }.
    .reason = Fronta typu classic žije na uzlu, kde byla deklarována, a začíná prázdná.
event-connected_cluster =
    .label = spojení s uzlem { $number }
    .sentence = { $Who } má nové spojení, s uzlem { $number }.
    .reason = To je první z adres, která odpověděla. Ze starého spojení se nic nepřenáší.
event-stored_cluster =
    .label = většina má { $message }
    .sentence =
        { $count ->
            [one] Většina uzlů má zprávu { $message } zapsanou na disku.
           *[other] Většina uzlů má zprávy { $message } zapsané na disku.
        }
    .reason = Od této chvíle zápis přežije ztrátu kterékoli menšiny.
event-awaits-majority =
    .label = chybí většina pro { $message }
    .sentence =
        { $count ->
            [one] Není většina, která by zprávu { $message } zapsala, a tak nepřichází odpověď.
           *[other] Není většina, která by zprávy { $message } zapsala, a tak nepřichází odpověď.
        }
    .reason = Nepřijde ani nack. Uzel si každé odeslání nechá a uloží ho, jakmile bude většina zpět.
event-awaits-leader =
    .label = zatím chybí lídr pro { $message }
    .sentence =
        { $count ->
            [one] V dosahu není lídr, který by zprávu { $message } převzal.
           *[other] V dosahu není lídr, který by zprávy { $message } převzal.
        }
    .reason = Kanál si publikaci nechá a sám ji předá příštímu lídrovi.
event-publish-held-up =
    .label = zdrženo mezi uzly: { $message }
    .sentence =
        { $count ->
            [one] Přerušení mezi uzly nepouští zprávu { $message } do fronty.
           *[other] Přerušení mezi uzly nepouští zprávy { $message } do fronty.
        }
    .reason = Spojení je v pořádku, takže odesílatel vidí jen ticho.
event-confirm-held-up =
    .label = potvrzení { $message } zdrženo
    .sentence =
        { $count ->
            [one] Fronta zprávu { $message } má, ale potvrzení je zdrženo mezi uzly.
           *[other] Fronta zprávy { $message } má, ale potvrzení je zdrženo mezi uzly.
        }
    .reason = Odesílatel to nerozezná od publikace, která nikdy nedorazila.
event-delivery-held-up =
    .label = doručení { $message } zdrženo
    .sentence =
        { $count ->
            [one] Fronta vyhrazuje zprávu { $message } konzumentovi, jehož uzel je odříznut.
           *[other] Fronta vyhrazuje zprávy { $message } konzumentovi, jehož uzel je odříznut.
        }
    .reason =
        { $count ->
            [one] Přerušení ještě nezjistila, takže tuto zprávu žádný jiný konzument nedostane.
           *[other] Přerušení ještě nezjistila, takže tyto zprávy žádný jiný konzument nedostane.
        }
event-stale-delivery =
    .label = pozdní doručení { $message }
    .sentence =
        { $count ->
            [one] Doručení zprávy { $message }, které přerušení zdrželo, je přece jen na cestě; příjemcem je { $consumer }.
           *[other] Doručení zpráv { $message }, které přerušení zdrželo, je přece jen na cestě; příjemcem je { $consumer }.
        }
    .reason = Fronta si mezitím vzala zprávu zpět a v tomto doručení o tom nic není.
event-undeliverable =
    .label = { $message } pro mrtvého konzumenta
    .sentence =
        { $count ->
            [one] Fronta nabízí zprávu { $message } konzumentovi, který už není, a bere ji zpět.
           *[other] Fronta nabízí zprávy { $message } konzumentovi, který už není, a bere je zpět.
        }
    .reason = Konec tohoto konzumenta nerozeznala od přerušení mezi uzly. Do limitu doručení se to počítá.
event-ack-held-up =
    .label = odpověď na { $message } zdržena
    .sentence =
        { $count ->
            [one] { $Consumer } odpovídá na zprávu { $message }, ale odpověď se k frontě zatím nedostane.
           *[other] { $Consumer } odpovídá na zprávy { $message }, ale odpověď se k frontě zatím nedostane.
        }
    .reason = Na ack se neodpovídá, takže to konzument nepozná.
event-taken-back =
    .label = fronta bere { $message } zpět
    .sentence =
        { $count ->
            [one] Fronta bere zprávu { $message } zpět konzumentovi, ke kterému se nedostane.
           *[other] Fronta bere zprávy { $message } zpět konzumentovi, ke kterému se nedostane.
        }
    .reason = Ten může stále pracovat, nebo už mít hotovo.
event-stale-ack_cluster =
    .label = opožděný ack: beze změny
    .sentence = Opožděný ack nic nemění.
    .reason = Fronta si už zprávu vzala zpět a konzument žádnou chybu nedostane.
event-cancelled =
    .label = zrušení odběru
    .sentence = { $Broker } ruší odběr, který má { $consumer }.
    .reason = Uzel s frontou typu classic je pryč. Samo se nic znovu nerozběhne, takže je třeba se k odběru přihlásit znovu.
event-closed-internal =
    .label = zavření 541 INTERNAL_ERROR
    .sentence = { $Who } přichází o spojení: je zavřeno s kódem 541.
    .reason = Požadavek čekal na většinu příliš dlouho.
event-queue-unreachable =
    .label = fronta mimo dosah: { $message } zahozeno
    .sentence =
        { $count ->
            [one] Uzel fronty „{ $queue }“ je mimo dosah, a tak { $broker } zahazuje zprávu { $message }.
           *[other] Uzel fronty „{ $queue }“ je mimo dosah, a tak { $broker } zahazuje zprávy { $message }.
        }
    .reason = Vazba stále odpovídá, takže vrácení nepřijde, ani s mandatory. Prozradí to jen režim potvrzování: přijde nack.
event-not-replicated =
    .label = { $message } bez většiny: pryč
    .sentence =
        { $count ->
            [one] Většina zprávu { $message } nikdy neměla a teď ji nemá žádný uzel.
           *[other] Většina zprávy { $message } nikdy neměla a teď je nemá žádný uzel.
        }
    .reason = Potvrzení nikdy neodešlo, takže nic nebylo slíbeno.
event-dead-queue-down =
    .label = uzel fronty mrtvých zpráv neběží
    .sentence =
        { $count ->
            [one] Fronta pro mrtvou zprávu { $message } je na uzlu, který neběží.
           *[other] Fronta pro mrtvé zprávy { $message } je na uzlu, který neběží.
        }
    .reason = Fronta typu classic nic nepřijímá, dokud je její uzel pryč.

why-held-for-majority = Bez většiny si cluster zprávu { $message } nechá a nemůže ji potvrdit.
why-held-for-leader = Dokud cluster nemá v dosahu lídra, zprávu { $message } si nechá a nemůže ji potvrdit.
why-held-by-cut = Přerušení mezi uzly zdrží zprávu { $message } nebo její potvrzení.
why-then-resent = { $Publisher } ji po timeoutu pošle znovu a uloží se každé odeslání.
why-cut-off = Uzel, který používá { $consumer }, je od fronty odříznut přes minutu, a tak si fronta vezme zprávu { $message } zpět a ack nemá žádný účinek.
why-retry-twice-cut-off = { $Consumer } publikuje kopii zprávy { $message } pro další pokus a uzel je odříznut dřív, než projde ack za originál, takže se doručí obě.
why-stale-delivery = Přerušení delší než minuta zdrží doručení zprávy { $message }. Fronta si ji vezme zpět, aby ji doručila znovu, a po konci přerušení přesto dorazí i první doručení.
why-spent-between-nodes = Fronta pošle zprávu { $message } konzumentovi, který je odříznut nebo už není. To se počítá jako její poslední pokus, a tak je odložena jako mrtvá.
why-not-replicated = Většina uzlů zprávu { $message } ještě nemá, když se jí vzdá uzel, kterému byla poslána.
why-queue-node-down = Fronta typu classic žije na jednom uzlu. Ten neběží, a tak { $broker } zprávu { $message } zahodí.
why-queue-node-cut-off = Fronta typu classic žije na jednom uzlu. Ten je přes minutu mimo dosah, a tak { $broker } zprávu { $message } zahodí.
why-dead-letter-node-down = Zpráva { $message } míří jako mrtvá do fronty typu classic, jejíž uzel neběží.
why-again-broker-stopped_cluster = Jeden uzel se zastaví dřív, než má fronta ack pro zprávu { $message }, a tak je zpráva doručena znovu.
why-retry-twice-stopped_cluster = { $Consumer } publikuje kopii zprávy { $message } pro další pokus a jeden uzel se zastaví dřív, než přijde ack za originál, takže se doručí obě.
why-broker-stopped-first_cluster = Uzel, kterému byla zpráva { $message } poslána, se zastaví dřív, než ji předá dál.
why-destroyed-transient_cluster = Zpráva { $message } není perzistentní, a tak ji fronta typu classic při zastavení svého uzlu nezachová.
why-destroyed-not-durable_cluster = Fronta není trvalá, a tak zmizí i se zprávou { $message }, když se její uzel zastaví.
why-not-synced_cluster = Fronta typu classic nemá na ostatních uzlech kopii a své zápisy nesynchronizuje na disk, a tak výpadek napájení jejího uzlu zprávu { $message } zničí.
why-dead-transient_cluster = Zpráva není perzistentní, a tak ji fronta „{ $queue }“ při zastavení svého uzlu nezachová.
why-dead-not-durable_cluster = Fronta „{ $queue }“ ale není trvalá, a tak zmizí i se zprávou { $message }, když se její uzel zastaví.
