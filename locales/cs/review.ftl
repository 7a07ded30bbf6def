### Czech, model-translated from locales/en/review.ftl.

review-title = Revize návrhu
review-title-of = Revize návrhu: { $title }
review-ways =
    { $ways ->
        [one] { $ways } způsob, jak to rozbít
        [few] { $ways } způsoby, jak to rozbít
       *[other] { $ways } způsobů, jak to rozbít
    }
review-ways-at-least =
    { $ways ->
        [one] Nejméně { $ways } způsob, jak to rozbít
        [few] Nejméně { $ways } způsoby, jak to rozbít
       *[other] Nejméně { $ways } způsobů, jak to rozbít
    }
review-ways-so-far =
    { $ways ->
        [one] Zatím { $ways } způsob, jak to rozbít
        [few] Zatím { $ways } způsoby, jak to rozbít
       *[other] Zatím { $ways } způsobů, jak to rozbít
    }
review-holds-but =
    { $risks ->
        [one] { $verdict }, až na { $risks } přijaté riziko
        [few] { $verdict }, až na { $risks } přijatá rizika
       *[other] { $verdict }, až na { $risks } přijatých rizik
    }
review-holds-otherwise = { $verdict }, až na zbývající rizika
review-blank = Soubor nemá žádná nastavení, takže jde o revizi bezpečných výchozích hodnot samotné laboratoře.
review-cancelled = Zrušeno, takže jich může být víc.
review-stage-own-fixes = Hledá se vlastní oprava každého nálezu…
review-stage-assumptions = Zkoušejí se nastavení, která soubor vynechává…
review-with-changes = Tato revize zahrnuje změny, které v souboru nejsou: { $changes }.
review-copy = Kopírovat jako Markdown

review-in-service = { $cause } (služba { $service })
review-at-api = { $cause } (služba { $service } volá API { $api })
review-numbered = { $number }. { $title } ({ $promise })
review-quoted = „{ $title }“
review-name = Název:
review-replay = Běh jako soubor pro acklab run
review-first-replay = Běh nálezu 1 jako soubor pro `acklab run`. S volbou --format markdown má každý nález svůj soubor a diagram.
review-no-diagram = Tento běh je příliš dlouhý na to, aby se zde vykreslil. Otevřete jeho soubor v laboratoři.
review-rows-left-out =
    { $rows ->
        [one] { $rows } krok vynechán
        [few] { $rows } kroky vynechány
       *[other] { $rows } kroků vynecháno
    }
review-own-fix = Jeho vlastní oprava:
review-own-fix-is = Jeho vlastní oprava: { $changes }.
review-own-fix-apply = Použít jen tuto opravu
review-own-fix-claim =
    { $faults ->
        [0] Žádný běh bez poruchy to pak tímto způsobem nerozbije.
        [one] Žádný běh s nejvýše { $faults } poruchou to pak tímto způsobem nerozbije.
       *[other] Žádný běh s nejvýše { $faults } poruchami to pak tímto způsobem nerozbije.
    }
review-own-fix-unfinished = Hledání pak tento způsob už nenajde, narazí však na limit.
review-own-fix-opens =
    { $count ->
        [one] Sama o sobě otevírá jiný způsob: { $titles }.
       *[other] Sama o sobě otevírá jiné způsoby: { $titles }.
    }
review-no-own-fix = Nenašla se změna nastavení, která by tento nález opravila.
review-no-guard = Proti zrušení vazby jedné z několika front žádné nastavení nechrání. Můžete jen hlídat vazby, nebo riziko přijmout.

review-fix =
    { $ways ->
        [one] Nejmenší oprava
       *[other] Nejmenší oprava pro všechny
    }
review-fix-leaves =
    { $count ->
        [one] Zůstane nález { $numbers }.
       *[other] Zůstanou nálezy { $numbers }.
    }
review-choice = Volba, které vás žádné nastavení nezbaví
review-side = { $side }: { $why }
price-quorum = Fronta typu quorum každou zprávu před potvrzením synchronizuje na disk, v clusteru na většině uzlů, takže potvrzení trvá déle.
price-confirms = Producent si musí každou zprávu nechat až do potvrzení a opětovné odeslání ji může zdvojit.
price-persistent = Každá zpráva se zapisuje na disk, takže potvrzení trvá déle.
price-ack-late = Zpráva, jejíž ack se ztratí, přijde znovu, takže zpracování musí být idempotentní.
price-idempotent = Id každé zprávy se musí ukládat v téže transakci jako její zpracování.
price-dead-letter = Někdo musí hlídat dead/ a obnovovat, co tam skončí.

review-accepted = Přijatá rizika
review-occurs = { $title }.
review-gone = Toto hledání ho už nenachází. Pokud je to záměr, odeberte ho z check.accept.
review-accepting = Jak přijmout riziko
review-accepting-how = Přidejte jeho název do souboru a kontrola selže jen kvůli ostatním nálezům:
review-accept-this = Přijmout toto riziko
review-accept-one = Chcete-li toto riziko přijmout, vložte do souboru pod [check] toto:
review-is-accepted = Přijato v check.accept: { $title }.
review-misnamed = `accept` obsahuje `{ $name }`, což není název žádného nálezu; nejbližší je `{ $nearest }`
key-check-accept = Přijatá rizika
    .help = Názvy nálezů, kvůli kterým kontrola neselže, jak je vypisuje revize: "no-loss/passed-over".

review-assumed =
    { $count ->
        [0] Co se předpokládalo
        [one] Co se předpokládalo: { $count } bezpečné nastavení
        [few] Co se předpokládalo: { $count } bezpečná nastavení
       *[other] Co se předpokládalo: { $count } bezpečných nastavení
    }
review-assumed-lead =
    { $count ->
        [0] Nenašlo se žádné v souboru vynechané nastavení, které by měnilo verdikt.
        [one] Soubor toto nastavení vynechává a verdikt na něm stojí. Ověřte, že ho váš systém má, a pak ho do souboru zapište.
       *[other] Soubor tato nastavení vynechává a verdikt na nich stojí. Ověřte, že váš systém má každé z nich, a pak je do souboru zapište.
    }
review-assumption =
    { $faults ->
        [0] Je-li místo toho nastaveno „{ $value }“, návrh selže i bez poruchy: { $title }.
        [one] Je-li místo toho nastaveno „{ $value }“, návrh selže při { $faults } poruše: { $title }.
       *[other] Je-li místo toho nastaveno „{ $value }“, návrh selže při { $faults } poruchách: { $title }.
    }
review-assumption-alike =
    { $queues ->
        [one] Totéž platí pro { $queues } další podobnou frontu.
        [few] Totéž platí pro { $queues } další podobné fronty.
       *[other] Totéž platí pro { $queues } dalších podobných front.
    }
review-assumed-depth =
    { $faults ->
        [0] Každá vynechaná pojistka byla změněna samostatně a prohledána bez poruchy.
        [one] Každá vynechaná pojistka byla změněna samostatně a prohledána (nejvýše { $faults } porucha a { $messages }).
        [few] Každá vynechaná pojistka byla změněna samostatně a prohledána (nejvýše { $faults } poruchy a { $messages }).
       *[other] Každá vynechaná pojistka byla změněna samostatně a prohledána (nejvýše { $faults } poruch a { $messages }).
    }
review-assumed-unfinished = U některých vynechaných pojistek narazilo hledání na limit, takže jich může být víc.

review-care = Na co je dál třeba dbát
review-searched = Co se prohledalo
review-unmodelled = Co se nemodeluje
unmodelled-broker = { "" }
    .features = Cokoli broker dělá nad rámec nastavení, která pro něj laboratoř má.
unmodelled-broker_rabbitmq = { "" }
    .features = Streamy, priority, transakce, fronty exclusive a auto-delete, limity v bajtech, řízení toku, shovel a federace.
    .acks = Pád brokeru, po kterém se vrátí zpráva, za kterou právě přišel ack.
    .version = RabbitMQ 4.3, kde se nack už nepočítá do limitu doručení a fronta typu classic nemá timeout konzumenta.
unmodelled-broker_amps = { "" }
    .features = Fronty AMPS, lease, záložky (bookmarks) a SOW. Konzumenti čtou z obecné fronty laboratoře.
    .acks = Acky typu received a processed.
unmodelled-broker_folders = { "" }
    .repeats = Doručení zopakované bez důvodu, který by klient viděl, jak se to vzácně stává v Amazon SQS.
    .retention = Doba uchování, po které Amazon SQS zprávu smaže.
unmodelled-one-node = Replikace a převzetí po výpadku: broker tohoto návrhu má jeden uzel.
unmodelled-leaders = Fronty typu quorum s lídry na různých uzlech: zde mají všechny jednoho lídra. Seed souboru určuje příštího lídra i to, jak brzy se přerušení zjistí, a hledání jiný seed nezkouší.
unmodelled-partitions = Jiné rozdělení sítě než odříznutí jednotlivých uzlů od všech ostatních, linka, která ztrácí jen některé pakety, a uzel, který se už nikdy nevrátí.
unmodelled-exchanges = Jak exchange { $exchanges } skutečně směrují: hlavičky, typy exchange z pluginů a vazby, které import vynechal.
unmodelled-services = Služba, která spojuje dvě zprávy nebo publikuje jen pro některé. Publikace před zápisem, který pak selže, zde žádnou záruku neporušuje.
unmodelled-relay = Relay outboxu, který je samostatným procesem nebo který během výpadku nemůže svůj outbox číst.
unmodelled-apis = API, které je pomalé nebo provede jen část volání.
unmodelled-order = Pořadí zpráv, které se posuzuje jen s publisher.keys.
unmodelled-storage = Disk nebo databáze, které ztratí data po commitu.
unmodelled-code = Váš kód: každý program zde dělá přesně to, co říká jeho nastavení, a všechny zprávy trvají stejně dlouho.

cause-no-outbox = Pád ztratí, co bylo zapsáno a ještě neodesláno
cause-no-confirms = Odeslání selže a potvrzení nebylo vyžádáno
cause-not-resent = Odeslání zůstane bez odpovědi a neopakuje se
cause-did-not-wait = Producent skončí dřív, než přijdou potvrzení
cause-failure-unheard = Odeslání selže a žádný handler se to nedozví
cause-confirmed-anyway = Neúspěšné odeslání se považuje za potvrzené
cause-unroutable = Zpráva nedorazí do žádné fronty
cause-no-return-listener = Zpráva se vrátí a nikdo neposlouchá
cause-refused = Broker zprávu nepřijme
cause-passed-over = Jedna z několika front zprávu nedostane
cause-nothing-publishes = Nic nepublikuje to, na co služba čeká
cause-never-sent-on = Handler se zastaví dřív, než publikuje
cause-publish-skipped = Opakování se přeskočí, ač publikace ještě neodešla
cause-not-persistent = Zpráva není perzistentní
cause-not-durable = Fronta není trvalá
cause-not-synced = Zpráva je potvrzena dřív, než je bezpečně uložena
cause-expired = Zpráva vyprší
cause-overflow = Plná fronta zprávu zahodí
cause-no-dead-letter = Zpráva, která selhala, nemá kam jít
cause-dead-letter-stopped = Mrtvá zpráva nedorazí do své fronty
cause-destroyed-in-dead = Mrtvá zpráva je zničena tam, kde čeká
cause-destroyed = Broker zprávu zničí
cause-acked-on-receipt = Ack odejde při přijetí, před zpracováním
cause-acked-early = Ack odejde před ostatními kroky handleru
cause-swallowed = Selhání se zamlčí a odejde ack
cause-given-up-and-acked = Po posledním neúspěšném pokusu odejde ack
cause-call-skipped = Opakování se přeskočí, ač volání ještě neproběhlo
cause-attempts-spent = Zpráva vyčerpá své pokusy
cause-redelivered = Zpráva je doručena znovu
cause-sent-twice = Zpráva je odeslána dvakrát
cause-checked-too-early = Kontrola opakování není atomická se zpracováním
cause-no-key = Volání se opakuje bez klíče idempotence
cause-key-forgotten = Volání se opakuje, když je jeho klíč už zapomenut
cause-retried = Opakovaný pokus pustí dopředu pozdější zprávu
cause-resent = Opětovné odeslání pustí dopředu pozdější zprávu
cause-side-by-side = Dvě zprávy se stejným klíčem se zpracovávají najednou
cause-never-acks = Konzument nikdy neposílá ack
cause-no-timeout = Doručení se drží bez timeoutu
cause-endless-retries = Zpráva se zkouší donekonečna
cause-awaits-confirm = Producent čeká na potvrzení donekonečna
cause-confirm-overlooked = Potvrzení několika zpráv je přehlédnuto
cause-in-outbox = Zpráva nikdy neopustí outbox
cause-no-consumer = Fronta nemá konzumenta
cause-held-up = Zpráva čeká donekonečna, až na ni přijde řada
