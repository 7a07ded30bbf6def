### Czech, model-translated from locales/en/why.ftl.
### All in the narrative present: a past verb would have to agree with the gender of a name that an author chose.

why-in-queue = Ve frontě { $queue }: { $why }

why-done-and-acked = Zprávu { $message } dostane { $consumer }, jednou ji zpracuje a pošle ack.
why-acked-then-done = { $Consumer } pošle ack pro zprávu { $message } hned při přijetí a pak ji jednou zpracuje.
why-done-never-acked = { $Consumer } zprávu { $message } jednou zpracuje, ale { $broker } za ni nikdy nepřijme ack.
why-second-copy-late = Potvrzení zprávy { $message } nepřijde včas, a tak { $publisher } pošle druhou kopii.
why-second-copy-overlooked = Potvrzení zprávy { $message } přijde v acku s příznakem multiple, ale { $publisher } ho přehlédne a pošle druhou kopii.
why-second-copy-connection = Spojení zanikne dřív, než je zpráva { $message } potvrzena, a tak { $publisher } pošle druhou kopii.
why-second-copy-crash = { $Publisher } spadne dřív, než je zpráva { $message } potvrzena, a ze svého outboxu pošle druhou kopii.
why-second-copy-told = { $Publisher } se dozví o selhání zprávy { $message } a pošle druhou kopii do fronty, která už má první.
why-resent-nacked = { $Broker } zprvu nemůže zprávu { $message } přijmout, a tak ji { $publisher } pošle znovu.
why-resent-refused = Zpráva { $message } je zprvu zamítnuta, a tak ji { $publisher } pošle znovu.
why-resent-overlooked = { $Publisher } přehlédne potvrzení zprávy { $message }, které má příznak multiple, a pošle ji znovu.
why-resent-unconfirmed = Potvrzení zprávy { $message } nepřijde, a tak ji { $publisher } pošle znovu.
why-confirmed-at-logon = Ack pro zprávu { $message } nikdy nepřijde, ale ack přihlášení ukáže, že v logu je, a tak se znovu neposílá.
why-gave-up-needlessly = { $Publisher } odeslání zprávy { $message } vzdá, přestože ji { $broker } má.
why-told-needlessly = { $Publisher } se dozví o selhání zprávy { $message }, přestože ji { $broker } má.
why-again-never-acks = { $Consumer } nikdy neposílá ack, a tak se zpráva { $message } pokaždé vrátí.
why-again-poison = Zpracování zprávy { $message } selhává, dokud není opravena příčina, a zkouší se znovu.
why-again-overload = { $Database } při pokusu o zpracování zprávy { $message } nezvládá zátěž, a tak se pokus opakuje.
why-again-attempts-spent = Zpráva { $message } přijde s vyčerpanými pokusy a je doručena znovu.
why-again-outage = { $Database } má při pokusu o zpracování zprávy { $message } výpadek, a tak se pokus opakuje.
why-again-hung = Handler zprávy { $message } se zasekne a po timeoutu ji dostane nový.
why-again-crashed = { $Consumer } spadne dřív, než pošle ack pro zprávu { $message }, a tak ji { $broker } doručí znovu.
why-again-ack-lost = Ack pro zprávu { $message } se ztratí se spojením, a tak ji { $broker } doručí znovu.
why-again-delivery-lost = Doručení zprávy { $message } se ztratí se spojením, a tak ji { $broker } doručí znovu.
why-again-slept = Handler zprávy { $message } před dalším pokusem spí a mezitím vyprší timeout acku, a tak ji { $broker } doručí znovu.
why-again-slow-work = Zpracování zprávy { $message } trvá déle než timeout acku. Ack nepřijde včas, a tak ji { $broker } doručí znovu.
why-again-timeout = Ack nepřijde před vypršením timeoutu, a tak { $broker } doručí zprávu { $message } znovu.
why-again-neighbour = Jiné zprávě vyprší timeout acku, a tak { $broker } zavře kanál a znovu doručí i zprávu { $message }.
why-again-broker-stopped = { $Broker } se zastaví dřív, než má ack pro zprávu { $message }, a pak ji doručí znovu.
why-again-connection = Spojení zanikne dřív, než přijde ack pro zprávu { $message }, a tak ji { $broker } doručí znovu.
why-retry-twice-stopped = { $Consumer } publikuje kopii zprávy { $message } pro další pokus a { $broker } se zastaví dřív, než přijde ack za originál, takže se doručí obě.
why-retry-twice-connection = { $Consumer } publikuje kopii zprávy { $message } pro další pokus a ztratí spojení dřív, než projde ack za originál, takže se doručí obě.
why-retry-twice-timeout = { $Consumer } publikuje kopii zprávy { $message } pro další pokus a timeout acku vrátí do fronty i originál, takže se doručí obě.
why-dead-letter-copy = Do fronty „{ $queue }“ dorazí druhá kopie zprávy { $message } jako mrtvá zpráva.
why-redriven = Zpráva { $message } skončí v dead/ a operátor ji obnoví.
why-dead-full = Fronta je plná, a tak { $broker } odloží zprávu { $message } jako mrtvou.
why-dead-expired = Zpráva { $message } čeká déle, než dovoluje její TTL, a tak ji { $broker } odloží jako mrtvou.
why-dead-lettered = { $Broker } odloží zprávu { $message } jako mrtvou.
why-dead-rejected = Zpracování zprávy { $message } selže a { $consumer } ji odmítne.
why-only-attempt-overload = { $Database } při jediném pokusu o zpracování zprávy { $message } nezvládá zátěž.
why-only-attempt-outage = { $Database } má při jediném pokusu o zpracování zprávy { $message } výpadek.
why-only-attempt-failed = Zpracování zprávy { $message } při jediném pokusu selže a další pokus nezbývá.
why-spent-never-acks = { $Consumer } nikdy neposílá ack, a tak zpráva { $message } vyčerpá svá doručení.
why-spent-overload = { $Database } při posledním pokusu o zpracování zprávy { $message } nezvládá zátěž.
why-spent-outage = { $Database } má při posledním pokusu o zpracování zprávy { $message } stále výpadek.
why-spent-failing = Zpracování zprávy { $message } selhává tak dlouho, až nezbývá žádný pokus.
why-spent-slow-work = Zpracování zprávy { $message } trvá déle než timeout acku. Ack nikdy nepřijde včas, takže zpráva nakonec vyčerpá svá doručení.
why-spent-hung = Handler zprávy { $message } se při jejím posledním doručení zasekne a ack nepřijde včas.
why-spent-crashed = { $Consumer } při posledním doručení zprávy { $message } spadne, a tak se zpráva vrátí bez acku a s vyčerpanými doručeními.
why-spent-neighbour = Jiné zprávě vyprší timeout acku a kanál se zavře, a tak se zpráva { $message } vrátí bez acku a s vyčerpanými doručeními.
why-spent-timeout = Ack pro zprávu { $message } nikdy nepřijde včas, takže zpráva nakonec vyčerpá svá doručení.
why-spent-unacked = Zpráva { $message } se vrací bez acku tak dlouho, až vyčerpá svá doručení.
why-redriven-spent = Obnovení ponechá zprávě { $message } vyčerpané pokusy, a tak je znovu mrtvá ještě před zpracováním.
why-never-published = { $Publisher } provede commit vlastního zápisu pro zprávu { $message } a zastaví se dřív, než ji publikuje.
why-no-queue-named = Žádná fronta se nejmenuje „{ $routing-key }“, a tak výchozí exchange nemá zprávu { $message } kam dát.
why-unroutable-confirmed =
    { $queues ->
        [listed] Klíči „{ $routing-key }“ neodpovídá na exchange „{ $exchange }“ žádná vazba, a tak { $broker } zprávu { $message } zahodí a potvrdí.
       *[one] Klíči „{ $routing-key }“ neodpovídá žádná vazba, a tak { $broker } zprávu { $message } zahodí a potvrdí.
    }
why-unroutable =
    { $queues ->
        [listed] Klíči „{ $routing-key }“ neodpovídá na exchange „{ $exchange }“ žádná vazba, a tak zprávu { $message } nedostane žádná fronta.
       *[one] Klíči „{ $routing-key }“ neodpovídá žádná vazba, a tak zprávu { $message } nedostane žádná fronta.
    }
why-no-exchange = Exchange „{ $exchange }“ neexistuje, a tak { $broker } zprávu { $message } zahodí a zavře kanál s kódem 404.
why-not-permitted = { $Publisher } nemá oprávnění publikovat, a tak { $broker } zprávu { $message } zahodí.
why-channel-closed = { $Broker } už má kanál zavřený kvůli dřívější publikaci, a tak zprávu { $message } zahodí.
why-broker-stopped-first = { $Broker } se zastaví dřív, než zprávu { $message } převezme.
why-link-cut = Linka se přeruší, když je zpráva { $message } na cestě a { $broker } ji ještě nemá.
why-link-silent = Zpráva { $message } odejde do ztichlé linky a při ukončení spojení se ztratí.
why-entitlement-reset = Zpráva { $message } je na cestě, když reset oprávnění zavře spojení.
why-exited = { $Publisher } skončí, když je zpráva { $message } ještě na cestě.
why-queue-full = Fronta je plná, a tak { $broker } zprávu { $message } nepřijme.
why-power-loss = { $Broker } přijde o napájení dřív, než je zpráva { $message } na disku.
why-not-accepted = { $Broker } nemůže zprávu { $message } přijmout.
why-passed-over = Do fronty { $queue } nevede zprávu { $message } žádná vazba, i když jiná fronta jí odpovídá.
why-acked-then-hung = { $Consumer } pošle ack pro zprávu { $message } hned při přijetí, takže ji { $broker } smaže, a pak se handler zasekne.
why-acked-then-crashed = { $Consumer } pošle ack pro zprávu { $message } hned při přijetí a před zpracováním spadne; { $broker } svou kopii smaže.
why-acked-then-failed = { $Consumer } pošle ack pro zprávu { $message } hned při přijetí, takže ji { $broker } smaže, a pak zpracování selže.
why-swallowed = Zpracování zprávy { $message } selže, ale handler chybu zamlčí a pošle ack.
why-destroyed-rejected = { $Consumer } zprávu { $message } odmítne, a protože se mrtvé zprávy neodkládají, { $broker } ji zničí.
why-destroyed-spent = Zprávě { $message } nezbývá žádný pokus, a protože se mrtvé zprávy neodkládají, { $broker } ji zničí.
why-destroyed-expired = Zpráva { $message } čeká déle, než dovoluje její TTL, a protože se mrtvé zprávy neodkládají, { $broker } ji zničí.
why-destroyed-oldest = Fronta je plná, a tak { $broker } uvolní místo a zahodí nejstarší zprávu { $message }.
why-destroyed-transient = Zpráva { $message } není perzistentní, a tak ji { $broker } při zastavení nezachová.
why-destroyed-not-durable = Fronta není trvalá, a tak zmizí i se zprávou { $message }, když se { $broker } zastaví.
why-destroyed = { $Broker } smaže svou poslední kopii zprávy { $message }.
why-not-synced = Fronta typu classic své zápisy nesynchronizuje na disk, a tak výpadek napájení zprávu { $message } zničí.
why-dead-purged = Operátor vymaže obsah dead/ a s ním i zprávu { $message }.
why-dead-expires = Ve frontě „{ $queue }“ čeká déle, než dovoluje její TTL ({ $time }), takže tam vyprší a { $broker } ji zničí.
why-dead-pushed-out = Pak se fronta „{ $queue }“ zaplní, a tak { $broker } uvolní místo a zahodí nejstarší zprávu { $message }.
why-dead-transient = Zpráva není perzistentní, a tak ji fronta „{ $queue }“ nezachová, když se { $broker } zastaví.
why-dead-not-durable = Fronta „{ $queue }“ ale není trvalá, a tak zmizí i se zprávou { $message }, když se { $broker } zastaví.
why-dead-not-synced = Fronta „{ $queue }“ je ale typu classic a své zápisy nesynchronizuje na disk, a tak výpadek napájení zprávu { $message } zničí.
why-dead-destroyed = Pak ji { $broker } ve frontě „{ $queue }“ zničí.
why-dead-letter-cycle = Zpráva { $message } míří jako mrtvá do fronty, ze které už byla odložena, a to RabbitMQ považuje za cyklus.
why-dead-letter-full = Zpráva { $message } míří jako mrtvá do fronty, která je plná.
why-dead-letter-nowhere = Zpráva { $message } míří jako mrtvá do exchange, za kterou není žádná fronta.
why-behind-unconfirmed = { $Publisher } se k publikaci zprávy { $message } vůbec nedostane. Stále čeká na dřívější potvrzení.
why-confirm-overlooked = Zprávu { $message } pokryje jeden ack s příznakem multiple, ale { $publisher } ji nezapočítá a stále čeká.
why-awaits-confirm = { $Publisher } stále čeká na potvrzení zprávy { $message }.
why-under-way = Zpráva { $message } je na konci běhu stále na cestě.
why-no-consumer = Zpráva { $message } je ve frontě „{ $queue }“, kterou nečte žádný konzument.
why-awaits-consumer = Zpráva { $message } stále čeká ve frontě „{ $queue }“. Žádný konzument není volný, aby ji převzal.
why-stuck-never-acks = { $Consumer } nikdy nepošle ack pro zprávu { $message }.
why-stuck-slow-work = Zpracování zprávy { $message } trvá déle než timeout acku.
why-stuck-failing = Zpracování zprávy { $message } stále selhává.
why-stuck-failed = Zpracování zprávy { $message } selže a { $broker } se to nikdy nedozví.
why-stuck-hung = Handler zprávy { $message } se zasekne.
why-stuck-crashed = { $Consumer } spadne, když drží zprávu { $message }.
why-stuck-ack-lost = Ack pro zprávu { $message } se ztratí se spojením.
why-stuck-delivery-lost = Doručení zprávy { $message } se ztratí se spojením.
why-stuck-timeout = Ack pro zprávu { $message } nepřichází před vypršením timeoutu.
why-stuck-unacked = Zpráva { $message } je na konci běhu stále bez acku.
why-not-kept = Běh je příliš dlouhý na to, aby se historie zprávy { $message } uchovala. Zkuste méně zpráv nebo pokusů.

why-starved = Kvůli handleru zprávy { $message } nemůže { $consumer } posílat heartbeaty, a tak { $broker } spojení zavře.
why-buffered = Zprávu { $message } drží { $consumer } v bufferu, kde čeká na volný handler, a její timeout acku vyprší.
why-stuck-in-buffer = Zprávu { $message } drží { $consumer } v bufferu, kde čeká na volný handler.
why-cut-short =
    { $shutdown ->
        [abandon] Při nasazení dostane { $consumer } pokyn skončit a zprávu { $message } ihned opustí.
       *[finish] Při nasazení nestihne { $consumer } dokončit zprávu { $message } ve lhůtě { $grace } a proces je násilně ukončen.
    }
why-left-in-buffer = Při nasazení skončí { $consumer } dřív, než začne zprávu { $message } zpracovávat.
why-repeat-ignored = { $Consumer } ví, že zpráva { $message } je hotová, a ignoruje ji bez acku.
why-api-down = API { $api } má výpadek, když ho { $consumer } volá pro zprávu { $message }.
why-reply-lost = Volání API { $api } pro zprávu { $message } se projeví, ale odpověď se ztratí, takže { $consumer } vidí selhání.
why-publish-refused = { $Broker } nepřijme to, co { $consumer } publikuje pro zprávu { $message }, a tak tento krok selže.
why-no-connection = { $Consumer } ztratí spojení uprostřed kroků pro zprávu { $message }.
why-unacked = Jedno doručení zprávy { $message } skončí bez acku.
why-write-failed = Zápis pro zprávu { $message } selže.
why-then-retried = Následuje další pokus.
why-then-delivered-again = { $Broker } ji pak doručí znovu.
why-then-came-back = Zpráva se vrátí do své fronty a její TTL mezitím běží dál.
why-then-spent = To je její poslední pokus.
why-done-everywhere = Zpráva { $message } dorazí do všech služeb a každá ji zpracuje jednou.
why-sent-on = { $Publisher } publikuje „{ $routing-key }“ pro zprávu { $message }.
why-wrote = { $Consumer } zapíše zprávu { $message } do své databáze, ale další kroky ještě zbývají.
why-acked-early = { $Consumer } pošle ack pro zprávu { $message }, když další kroky ještě zbývají, a tak ji { $broker } smaže.
why-acked-on-receipt = { $Consumer } pošle ack pro zprávu { $message } hned při přijetí, a tak ji { $broker } smaže.
why-given-up-and-acked = Poslední pokus o zpracování zprávy { $message } selže, { $consumer } to vzdá a pošle ack, a tak ji { $broker } smaže.
why-still-buffered = Ack pro zprávu { $message } odejde hned při přijetí, ale { $consumer } ji stále drží v bufferu, kde čeká na volný handler.
why-published-twice = { $Publisher } projde své kroky pro zprávu { $message } vícekrát a pokaždé publikuje „{ $routing-key }“.
why-side-by-side = Zprávu { $message } a jednu pozdější zprávu mají ve stejnou chvíli různé handlery.
why-arrived-late = Zprávu { $message } má mimo pořadí už { $publisher } a { $consumer } ji tak i dostane.
why-nothing-publishes = Nic nepublikuje klíč, který odpovídá „{ $on }“, a tak { $consumer } zprávu { $message } nikdy nedostane. Nejbližší publikovaný klíč je „{ $nearest-key }“.
why-held-upstream = Zprávu { $message } nikdy nepředá dál { $consumer }, dřívější článek řetězu.
why-never-reached = Zprávu { $message } nikdy nedostane ani { $consumer }, dřívější článek řetězu.
why-in-outbox = Publikaci „{ $routing-key }“ pro zprávu { $message } má { $publisher } ve svém outboxu a relay k ní nemá potvrzení.

so-done-once = Nakonec je zpráva zpracována jednou.
so-repeat-skipped = { $Consumer } má její id zaznamenané a opakování přeskočí.
so-not-idempotent =
    { $number ->
        [2] { $Consumer } nepracuje idempotentně, a tak zpracování proběhne dvakrát.
       *[other] { $Consumer } nepracuje idempotentně, a tak zpracování proběhne { $number }krát.
    }
so-checked-too-early =
    { $number ->
        [2] Když další handler ověřuje její id, není ještě zaznamenané, a tak zpracování proběhne dvakrát.
       *[other] Když další handler ověřuje její id, není ještě zaznamenané, a tak zpracování proběhne { $number }krát.
    }
so-safe-in-dead = V dead/ je zpráva v bezpečí, dokud někdo neopraví příčinu a neobnoví ji.
so-dead-again = Zpráva je opět v dead/.
so-dead-though-done = Zpráva je v dead/, přestože byla zpracována.
so-dead-though-done-twice = Zpráva je v dead/, přestože byla zpracována, a to vícekrát.
so-returned = Zpráva má příznak mandatory, a tak se vrátí a { $publisher } o tom ví.
so-nacked = { $Publisher } dostane nack, takže o tom ví.
so-refused = { $Publisher } dostane chybu a žádné potvrzení, takže o tom ví.
so-gave-up = Potvrzení nepřijde, a tak to { $publisher } vzdá a ví, že zpráva může být ztracená.
so-queues-unreported = Producent se nijak nedozví, které fronty zprávu mají.
so-no-return-listener = Zpráva se vrátí, ale { $publisher } nemá posluchače vrácených zpráv.
so-failure-unheard = Chybový ack přijde, ale chybí handler, který by ho převzal.
so-work-unreported = Producent se nijak nedozví, zda zpracování proběhlo.
so-queue-unreported = Producent se nijak nedozví, co se se zprávou děje, jakmile je ve frontě.
so-did-not-wait = Na odpověď nečeká.
so-no-outbox = { $Publisher } spadne bez outboxu a pád nikomu nic neoznámí.
so-confirmed-anyway = Potvrzení neříká, že zprávu má nějaká fronta.
so-error-unattributed = Na prostou publikaci odpověď nechodí, a tak { $publisher } věří, že je zpráva odeslaná.
so-no-answer-asked = Na prostou publikaci odpověď nechodí, a tak { $publisher } věří, že je zpráva odeslaná.
so-answer-never-came = { $Publisher } si kopii nenechává a vyžádaný ack nikdy nepřijde.
so-held-out-of-sight = Fronta „{ $queue }“ ji drží skrytou a zkouší to dál.
so-no-timeout = Bez timeoutu ji do fronty nikdy nic nevrátí.
so-no-delivery-limit =
    { $number ->
        [2] Fronta typu classic nemá limit doručení, takže zpráva už byla doručena dvakrát a bude znovu.
       *[other] Fronta typu classic nemá limit doručení, takže zpráva už byla doručena { $number }krát a bude znovu.
    }
so-no-attempt-limit =
    { $number ->
        [2] Počet pokusů nic neomezuje, takže zpráva už byla doručena dvakrát a bude znovu.
       *[other] Počet pokusů nic neomezuje, takže zpráva už byla doručena { $number }krát a bude znovu.
    }
so-horizon = Běh dřív dosáhne svého časového horizontu.
so-no-key =
    { $number ->
        [2] API { $api } nemá klíč idempotence, podle kterého by opakování poznalo, a tak se volání projeví dvakrát.
       *[other] API { $api } nemá klíč idempotence, podle kterého by opakování poznalo, a tak se volání projeví { $number }krát.
    }
so-key-forgotten = API { $api } si klíč pamatuje jen { $time }, a tak se volání projeví znovu.
so-overtaken = Mezitím ji předběhne zpráva { $other }, která má stejný klíč.
so-set-aside = Relay, který provozuje { $publisher }, to ohlásí a nechá zprávu v outboxu, dokud někdo neopraví příčinu.
so-call-skipped = Další handler najde její id zaznamenané a přeskočí všechny kroky, takže se API { $api } nikdy nezavolá.
so-publish-skipped = Další handler najde její id zaznamenané a přeskočí všechny kroky. Bez outboxu tak { $consumer } nikdy nedostane „{ $routing-key }“.
so-never-sent-on = K dalšímu pokusu nemá { $publisher } žádný podnět, a tak { $consumer } nikdy nedostane „{ $routing-key }“.
so-dead-though-called = Zpráva je v dead/, přestože se její volání API { $api } projevilo.
so-dead-though-published = Zpráva je v dead/, přestože { $consumer } už má navazující publikaci za sebou, takže další služba staví na zpracování, které nikdy neskončilo.
