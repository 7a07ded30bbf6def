### Czech, model-translated from locales/en/code.ftl.

code-panel = Kód
code-language = Jazyk
code-program = Program
code-extent = Zobrazit
    .key-lines = Hlavní řádky
    .whole = Celý program
code-consumer-of = Konzument fronty
code-service = Služba
code-follow = Sledovat běh
code-notes = Poznámky k programu
code-listing =
    .publisher = Producent v jazyce { $language }
    .consumer = Konzument v jazyce { $language }

code-step-none = Přehrajte nebo krokujte běh a u každé události se označí její řádek.
code-step-at =
    .shown = ▶ Řádek { $line }: { $step }
    .hidden = Řádek { $line } celého programu: { $step }
code-step-elsewhere =
    .publisher = U producenta: { $step }
    .consumer = U konzumenta: { $step }
    .nowhere = Žádný řádek: { $step }

code-note =
    .not-mandatory = Bez mandatory se zpráva, která nedorazí do žádné fronty, zahodí, a přesto potvrdí. Žádný kód to nepozná.
    .return-listener = Ukázka si posluchače vrácených zpráv ponechává. Bez něj by vrácenou zprávu hlásila jako úspěch.
    .stops = Ukázka skončí, když se zavře její kanál nebo spojení. Simulovaný producent se znovu připojí a pokračuje.
    .no-pause = Ukázka se nepozastaví, když ji broker blokuje.
    .waits-to-exit = Ukázka čeká na poslední potvrzení, přestože je volba „Před ukončením počkat“ vypnutá.
    .no-consumer = Tento scénář nemá konzumenta, takže program jen deklaruje fronty.
    .copies =
        { $consumers ->
            [one] Spusťte { $consumers } kopii tohoto programu.
            [few] Spusťte { $consumers } kopie tohoto programu.
           *[other] Spusťte { $consumers } kopií tohoto programu.
        }
    .timeout-stays = Timeout acku nelze vypnout žádným argumentem fronty. Platí consumer_timeout serveru: 30 minut, pokud ho nezměníte.
    .timeout-late = RabbitMQ 4.2 hledá opožděné acky asi jednou za minutu, takže kratší timeout se uplatní se zpožděním.
    .classic-timeout = Ukázka timeout acku nenastavuje, protože RabbitMQ 4.3 ho u fronty typu classic zamítne. Ve verzi 4.2 je to 30 minut, pokud ho nezmění politika consumer-timeout nebo nastavení serveru.
    .declaring-node = Skutečná fronta vzniká na uzlu, který ji deklaruje, tedy na tom, ke kterému se tento program připojuje. V laboratoři vzniká na uzlu 1.
    .transient-queue = RabbitMQ 4.3 ve výchozím nastavení zamítne frontu, která není trvalá.
    .long-name = Název jedné fronty je tak dlouhý, že názvy z něj odvozené mohou překročit limit RabbitMQ 255 bajtů.
    .redrive = Ukázka dá obnovené zprávě ještě jeden pokus, i když už své pokusy vyčerpala.
    .pika-confirm-timeout = BlockingConnection v knihovně pika nemá timeout potvrzení. Ukázka tuto dobu používá jen k tomu, aby přestala čekat na broker, který hlásí blokování.
    .pika-multiple = Když je nepotvrzená vždy jen jedna zpráva, na „multiple“ nezáleží.
    .pika-version = BlockingConnection funguje ve všech verzích pika 1.x. Od verze 1.5 varuje, že ve verzi 2.0 bude odstraněno.
    .pika-one-at-a-time = V jediném vlákně spojení zpracovává ukázka zprávy po jedné. Simulovaný konzument spouští několik handlerů najednou.
    .api = Ukázka posílá každé volání metodou POST na API_URL, za kterou připojí název API. Dosaďte sem vlastního klienta.
    .overtaken = Na SIGTERM ukázka zruší odběr a teprve pak dokončí zpracování. Další konzument nastoupí už při zrušení odběru, takže může toto zpracování předběhnout.
    .node-blocks = amqplib posílá heartbeaty ze smyčky událostí. Zpracování v ukázce používá await, takže je neblokuje. Bez await by je blokovalo.
    .go-blocks = amqp091-go posílá heartbeaty z vlastní gorutiny, takže je žádný handler zablokovat nemůže.
    .node-multiple = amqplib „multiple“ vždy respektuje, takže v něm tuto chybu udělat nelze.
    .go-multiple = amqp091-go „multiple“ vždy respektuje, takže v něm tuto chybu udělat nelze.
    .go-heartbeat = amqp091-go samo heartbeaty vypnout neumí, takže ukázka přebírá interval serveru.
    .folders-publisher = Složky jsou model bez klientské knihovny. Toto je stejná myšlenka na skutečném disku, kde je potvrzením dokončený zápis.
    .folders-no-network = Ukázka nemá síť, takže vynechává režimy potvrzování, timeouty, opětovné odesílání, heartbeaty, outbox i předčasné ukončení.
    .folders-length-limit = Ukázka vynechává limit délky.
    .folders-consumer = Složky jsou model bez klientské knihovny. Toto je stejná myšlenka na skutečném disku, kde konzument zastává i roli brokeru.
    .folders-one-consumer = Ukázka je jediný konzument, který bere zprávy po jedné. Vynechává počet konzumentů, prefetch, souběžnost, jediného aktivního konzumenta, heartbeaty, prodlužování timeoutu, limit délky i obnovení z dead/.
    .folders-waiting = Ukázka čeká ve waiting/, ne v konzumentovi.
    .amps-not-run = Nespuštěno. Kód se řídí dokumentací společnosti 60East ke klientu AMPS pro Python a proti serveru vyzkoušen nebyl.
    .amps-current-calls = Volání odpovídají současnému klientu. Klient před verzí 5 je může mít pojmenovaná jinak.
    .amps-no-handler = Klient před verzí 5 nemá FailedWriteHandler, takže se žádný nenastavuje.
    .amps-logged = Transakční log se nastavuje v konfiguraci serveru. Kód počítá s tím, že se téma do logu zapisuje.
    .amps-not-logged = Transakční log se nastavuje v konfiguraci serveru. Kód počítá se serverem bez něj.
    .amps-no-resend =
        { $resends ->
            [one] Ukázka selhání ohlásí a znovu nepublikuje. Simulovaný producent to udělá jednou, po { $resend_delay_s } s.
           *[other] Ukázka selhání ohlásí a znovu nepublikuje. Simulovaný producent to udělá až { $resends }krát, vždy po { $resend_delay_s } s.
        }
    .amps-conflation = Ukázka vynechává interval slučování: do voleb přihlášení přidejte ack_conflation={ $ack_conflation }.
    .amps-no-heartbeats = Ukázka vynechává heartbeaty a pauzu před novým připojením.
    .amps-stops = Ukázka při ztrátě spojení skončí a heartbeaty vynechává. Simulovaný producent se znovu připojí a pokračuje.
    .amps-no-keys = Ukázka vynechává klíče zpráv.
    .amps-no-services = Služby nemají ukázku pro AMPS, takže jejich volání, zápisy a publikace tu nejsou.
    .amps-no-consumer = Konzumenta pro AMPS ukázat nelze. Laboratoř modeluje, jak AMPS přijímá publikaci; na straně konzumenta je obecná fronta laboratoře, ne fronta AMPS. Chcete-li tato nastavení konzumenta vidět jako kód, zvolte RabbitMQ nebo Složky.
