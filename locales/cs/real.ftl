### Czech, model-translated from locales/en/real.ftl.

real-fault-none = Bez poruchy.
real-fault-cut-publish = Spojení producenta se přeruší, když je zpráva na lince.
real-fault-cut-confirm = Spojení producenta se přeruší, když je potvrzení na lince.
real-fault-nack = Broker publikaci nepřijme, jako při plné frontě.
real-fault-unroutable = Publikace nedorazí do žádné fronty, jako když chybí vazba.
real-fault-duplicate = Tatáž zpráva se publikuje dvakrát.
real-fault-cut-delivery = Spojení konzumenta se přeruší, když je doručení na lince.
real-fault-cut-ack = Spojení konzumenta se přeruší, když je jeho ack na lince.
real-fault-kill-after-delivery = Konzument je násilně ukončen těsně po doručení.
real-fault-kill-midway = Konzument je násilně ukončen uprostřed zpracování.
real-fault-kill-after-ack = Konzument je násilně ukončen těsně po svém acku.
real-fault-kill-before-ack = Konzument je násilně ukončen a jeho ack se k brokeru nepustí.
real-fault-in-queue = { $fault } ({ $queue })

real-absent-confirms = Producent o potvrzení nežádá, takže není co ztratit.
real-absent-acks = Konzument používá automatické acky, takže žádné neposílá.
real-absent-alternate = Exchange má náhradní exchange, která převezme, čemu neodpovídá žádná vazba.
real-absent-work = Nebylo vidět, že by zpracování trvalo { $time }, takže je na ukončení uprostřed příliš krátké.
real-absent-moment = Okamžik pro tuto poruchu nenastal.

real-flaw-no-confirms = Producent nežádá o potvrzení.
    .fix = Zapněte potvrzování (publisher confirms). Počkejte na potvrzení, a když nepřijde, pošlete zprávu znovu, nebo ohlaste selhání.
real-flaw-ignores-failure = Producent ohlásil úspěch bez potvrzení.
    .fix = Počkejte na potvrzení. Po nacku nebo ztrátě spojení pošlete zprávu znovu, nebo ohlaste selhání.
real-flaw-not-mandatory = Producent nenastavuje `mandatory`.
    .fix = Publikujte s `mandatory` a potvrzováním a při vrácení zprávy ohlaste selhání. Nebo k exchange přidejte náhradní exchange.
real-flaw-ignores-return = Producent ohlásil úspěch u zprávy, která byla vrácena.
    .fix = Poslouchejte vrácené zprávy a počkejte na potvrzení, které přichází až po vrácení. Pokud se zpráva vrátila, ohlaste selhání.
real-flaw-auto-ack = Konzument používá automatické acky, takže ack předchází zpracování.
    .fix = Vypněte automatické acky a posílejte ack až po commitu zpracování.
real-flaw-early-ack = Konzument poslal ack před zpracováním.
    .fix = Posílejte ack až po commitu zpracování.
real-flaw-skips-unfinished = Konzument považoval nedokončené zpracování za hotové.
    .fix = Zaznamenávejte id zprávy v téže transakci jako zpracování, ne před ním. Nepřeskakujte zprávu jen proto, že má příznak redelivered.
real-flaw-acks-without-work = Konzument poslal ack, aniž zprávu zpracoval.
    .fix = Posílejte ack až po commitu zpracování, a když zpracování selže, zprávu odmítněte.
real-flaw-rejects = Konzument zprávu odmítl a žádná fronta si ji nenechala.
    .fix = Dejte ji zpět do fronty, nebo frontě nastavte dead-letter exchange, za kterou je fronta.
real-flaw-queue-forgets = Fronta zprávu nezachovala.
    .fix = Použijte frontu, která není exclusive ani auto-delete, a při spuštění její obsah nemažte. Má-li TTL nebo limit doručení, nastavte jí dead-letter exchange.
real-flaw-not-idempotent = Konzument znovu zpracoval zprávu, kterou už měl hotovou.
    .fix = Udělejte ho idempotentním: zaznamenávejte id zprávy pod unikátním klíčem, v téže transakci jako zpracování. Producent musí při opětovném odeslání použít stejné id.

real-why-replayed = Broker dostane zprávu m1 dvakrát, jako když ji producent po ztraceném potvrzení pošle znovu.
real-why-resent = Producent pošle zprávu m1 více než jednou.
real-why-repeated =
    { $deliveries ->
        [one] Zpráva m1 je doručena jednou a zpracována { $count }krát.
       *[other] Zpráva m1 je doručena { $deliveries }krát a zpracována { $count }krát.
    }
real-why-auto-ack = S automatickými acky broker zprávu m1 smaže už při odeslání a zpracování nikdy neproběhne.
real-why-skipped = První doručení zprávy m1 skončí dřív, než je zpracována. Za pozdější pošle konzument ack bez zpracování, a tak ji broker smaže.
real-why-no-work = Konzument pošle ack pro zprávu m1, a tak ji broker smaže, ale zpracování nikdy neproběhne.
real-why-vanished = Žádný konzument nepošle ack pro zprávu m1, a přesto ji na konci žádná fronta nemá.
real-why-set-aside = Zpráva m1 je odložena a zpracování neproběhne.
real-so-exit-zero = Producent přesto skončí s kódem 0.
real-so-exit-error = Producent skončí s chybou, takže volající o tom ví.
real-kept-in = Zpráva je stále zde: { $queues }.
real-needed-restart = Konzument sám znovu odebírat nezačal, a tak ho acklab restartoval.

real-title = Skutečné programy při poruchách
real-verdict-holds = obstojí
real-verdict-lost = ztraceno
real-verdict-twice = hotovo dvakrát
real-verdict-not-applicable = netýká se
real-verdict-undecided = nerozhodnuto
real-headline-holds =
    { $count ->
        [one] Při { $count } poruše se nic neztratilo ani nezpracovalo dvakrát.
       *[other] Při { $count } poruchách se nic neztratilo ani nezpracovalo dvakrát.
    }
real-headline-breaks =
    { $count ->
        [one] { $count } porucha porušuje záruku.
        [few] { $count } poruchy porušují záruku.
       *[other] { $count } poruch porušuje záruku.
    }
real-headline-undecided =
    { $count ->
        [one] Verdikt není, protože { $count } běh nešlo posoudit.
        [few] Verdikt není, protože { $count } běhy nešlo posoudit.
       *[other] Verdikt není, protože { $count } běhů nešlo posoudit.
    }
real-headline-nothing = Verdikt není, protože žádná ze zvolených poruch se těchto programů netýká.
real-coverage =
    { $runs ->
        [one] { $runs } běh na RabbitMQ { $version }, s jednou zprávou a bez poruchy.
        [few] { $runs } běhy na RabbitMQ { $version }, každý s jednou zprávou a nejvýše jednou poruchou.
       *[other] { $runs } běhů na RabbitMQ { $version }, každý s jednou zprávou a nejvýše jednou poruchou.
    }
real-breaks = To porušuje záruku { $promise }.
real-repeat = Chcete-li zopakovat jen jednu, přidejte `--kinds { $fault }`.
real-column-fault = Porucha
real-column-verdict = Verdikt
real-column-why = Co se stalo
real-every-run = Všechny běhy
real-unseen-work = Proxy vidí rámce, ne zpracování. Zápis je zakreslen tam, kde ho `--effects` poprvé ukázal, a časy zápisů nejsou přesné.
real-needs-script = Přehrání běhu potřebuje JavaScript.
real-play = Přehrát
real-pause = Pauza
real-back = Krok zpět
real-forward = Krok vpřed
real-step = Krok
real-watch = Přehrát: { $fault }

real-progress-first = Programy se spouštějí bez poruchy.
real-progress-planned =
    { $runs ->
        [one] To funguje. Následuje { $runs } běh s poruchou.
        [few] To funguje. Následují { $runs } běhy s poruchou, po { $jobs } najednou.
       *[other] To funguje. Následuje { $runs } běhů s poruchou, po { $jobs } najednou.
    }
real-progress-finished = { $number } z { $runs }: { $fault }
real-progress-retrying = Porucha { $fault } nemohla běžet souběžně s ostatními, a tak běží samostatně.

real-interrupted = Přerušeno.
real-left-behind = Virtuální host { $vhost } se nepodařilo smazat. Smažte ho příkazem `rabbitmqctl delete_vhost { $vhost }`.
real-system = Systém to zamítl: { $cause }
real-unknown-kind = --kinds: porucha `{ $word }` neexistuje; nejbližší je `{ $nearest }`. Poruchy jsou { $faults }.
real-too-many-workers = --worker lze uvést nejvýše { $count }krát.
real-bad-report-name = název reportu končí na .html, .xml, .md, .json nebo .txt
real-no-report-folder = taková složka neexistuje
real-bad-duration = uveďte čas s jednotkou, například 500ms nebo 30s, nejvýše hodinu
real-bad-broker-url = --broker přijímá URL jako amqp://user:password@localhost:5672. V hesle pište / jako %2F, ? jako %3F a # jako %23.
real-bad-management-url = --management přijímá URL jako http://localhost:15672.
real-tls = Proxy neumí TLS. Použijte adresy amqp:// a http:// testovacího brokeru.
real-speaks-http = Port v --broker odpovídá protokolem HTTP, takže možná patří API správy. AMQP bývá na portu 5672.
real-no-broker = Na adrese { $address } neodpovídá žádný RabbitMQ ({ $cause }). Zkontrolujte adresu, kterou určuje --broker, nebo ho spusťte příkazem `docker run --rm -p 127.0.0.1:5672:5672 -p 127.0.0.1:15672:15672 rabbitmq:4-management`.
real-no-management = Na adrese { $address } neodpovídá API správy RabbitMQ ({ $cause }). Zapněte ho příkazem `rabbitmq-plugins enable rabbitmq_management`, nebo zadejte jeho adresu volbou --management.
real-login-refused = Broker zamítl přihlášení uživatele „{ $user }“. Zkontrolujte uživatele a heslo v --broker.
real-not-administrator = API správy zamítlo uživatele „{ $user }“. Zkontrolujte heslo a to, že má uživatel značku administrator, která je k vytvoření virtuálního hostu potřeba.
real-different-brokers = Broker neotevře virtuální host, který vytvořilo API správy. Zkontrolujte, že --broker a --management označují tentýž broker.
real-refused = Broker zamítl požadavek { $request }: { $cause }
real-no-answer = Broker na požadavek { $request } neodpověděl včas.
real-broker-lost = Spojení s brokerem se ztratilo: { $cause }
real-worker-exited = Konzument { $number } skončil dřív, než byla zpráva publikována. Příkaz --worker musí běžet dál, a to na popředí.
real-never-connected = Konzument { $number } se do { $time } nepřipojil. Musí se připojit k adrese v AMQP_URL. Pokud se spouští pomalu, zvyšte --timeout.
real-never-consumed = Konzument { $number } se připojil, ale do { $time } nezačal odebírat. Musí svou frontu deklarovat, pokud to nedělá --definitions.
real-publisher-failed = Příkaz --publish selhal i bez poruchy. Po odeslání zprávy musí skončit s kódem 0.
real-nothing-published = Příkaz --publish skončil s kódem 0, ale proxy žádnou publikaci neviděla. Musí se připojit k adrese v AMQP_URL.
real-nothing-delivered = Ani bez poruchy nedorazila zpráva k žádnému konzumentovi. Zkontrolujte, že její exchange a směrovací klíč vedou do jeho fronty.
real-effects-failed = Příkaz --effects selhal.
real-effects-hung = Příkaz --effects neskončil do { $time }.
real-effects-before-work = Příkaz --effects vypsal id dřív, než bylo cokoli publikováno. Smí ho vypsat jen za zpracování, které proběhlo.
real-effects-shrank = Příkaz --effects vypsal méně řádků než předtím. Spouští se několikrát, takže smí jen číst, a konzument nesmí při spuštění mazat své záznamy.
real-no-effect = Bez poruchy konzument zprávu dostal, ale --effects do { $time } nevypsal žádný řádek s ACKLAB_ID. Producent musí toto id vložit do těla zprávy a konzument ho musí zaznamenat.
real-several-effects =
    { $count ->
        [one] Bez poruchy vypsal --effects { $count } řádek s ACKLAB_ID. Musí vypsat jeden za každé provedené zpracování.
        [few] Bez poruchy vypsal --effects { $count } řádky s ACKLAB_ID. Musí vypsat jeden za každé provedené zpracování.
       *[other] Bez poruchy vypsal --effects { $count } řádků s ACKLAB_ID. Musí vypsat jeden za každé provedené zpracování.
    }
real-publisher-runs = Příkaz --publish po { $time } stále běžel.
real-not-consuming = Jeden konzument ani po { $time } neodebíral.
real-unacked = Jedno doručení bylo i po { $time } bez acku. Pokud zpracování trvá tak dlouho, zvyšte --timeout.
real-busy = Běh se neustálil: zprávy stále přicházely, nebo zůstávaly ve frontě konzumenta.
real-output = Konec jeho výstupu:
