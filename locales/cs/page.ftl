### Czech, model-translated from locales/en/page.ftl.

page-the-end = Konec: { $totals }.
page-starting = Spouští se.
page-ready = Připraveno.
page-press-play = Začněte tlačítkem Přehrát.
page-choose-to-start = Zvolte odpověď a běh se spustí.
page-you-pressed = Stiskli jste: { $action }.
page-armed = Nachystáno: { $action }.
page-opened-untitled = Váš dosavadní scénář byl nahrazen jiným.
page-opened = Váš dosavadní scénář byl nahrazen scénářem „{ $title }“.
page-found = Běh hledače nahradil ten váš. Vaše nastavení a text zůstaly beze změny.
page-cut-off = Zásah v minulosti zrušil to, co následovalo: { $actions }.
page-as-written = Toto je běh v původní podobě, bez vašich změn.
page-unfit = Vaše změněná nastavení a stisknutá tlačítka se k novému textu nehodí, a proto byla zrušena.

page-stopped = Běh byl zastaven před koncem, takže se nic nezměnilo.

page-worked = zpracováno
page-done-once = ✓ hotovo jednou
page-done-twice = ‼ hotovo dvakrát
page-done-times = ‼ hotovo { $times }krát
page-dead = † v dead/
page-dead-and-done = † v dead/, hotovo { $times }×
page-failed = ! selhalo, ohlášeno
page-lost = ✕ ztraceno
page-stuck = ⊘ uvázlo
page-redelivered = ↻ doručeno znovu
page-processing = zpracovává se
page-waits-to-retry = čeká na pokus
page-queued = ✓ ve frontě
page-total-queued = { $count } ve frontě
page-in-inbox = v inbox/
page-not-yet-sent = neodesláno
page-on-its-way = na cestě
page-in-no-queue = v žádné frontě
page-waiting = čeká
page-not-over = Její cesta je vyznačena v diagramu. Její příběh ještě neskončil.
page-more-rows =
    { $rows ->
        [one] Vypsán je první řádek. Report JSON obsahuje všechny zprávy.
        [few] Vypsány jsou první { $rows } řádky. Report JSON obsahuje všechny zprávy.
       *[other] Vypsáno je prvních { $rows } řádků. Report JSON obsahuje všechny zprávy.
    }

page-while = Když je zpráva { $message } ve stavu „{ $moment }“:
page-usual-moment = nejnázornější okamžik
page-faults = Poruchy
page-when = Kdy
page-close-menu = Zavřít nabídku
page-fault-of =
    { $owner ->
        [publisher] { $fault } (producent)
        [broker] { $fault } (broker)
        [consumer] { $fault } (konzument)
       *[database] { $fault } (databáze)
    }
page-more-faults =
    { $owner ->
        [publisher] Další poruchy a okamžiky producenta
        [broker] Další poruchy a okamžiky brokeru
        [consumer] Další poruchy a okamžiky konzumenta
       *[database] Další poruchy a okamžiky databáze
    }

page-download-page = Stáhnout soubor HTML
page-download-scorm = Stáhnout zip SCORM
page-download-mermaid = Mermaid
page-download-svg = SVG
page-download-report = Report JSON
page-download-toml = Soubor scénáře
page-download-failed = Soubor { $file } se nepodařilo vytvořit: { $cause }
page-downloaded = Soubor { $file } ({ $size } kB) najdete mezi staženými.
page-download-cut =
    { $events ->
        [one] Končí po { $events } události.
       *[other] Končí po { $events } událostech.
    }
page-way-link = Odkaz
    .place = E-mail nebo chat
    .advice = Celý scénář je v odkazu. Otevře se na stránce laboratoře.
    .advice-alone = Celý scénář je v odkazu. Otevře se samostatně, jako v náhledu níže.
page-way-iframe = Iframe
    .place = Canvas, blog, wiki
    .advice = Vložte toto do HTML zobrazení stránky. Funguje i tam, kde se skripty odstraňují.
page-way-element = Element
    .place = Vlastní HTML
    .advice = Vložte toto do svého HTML. Jeden skript obslouží všechny laboratoře na stránce.
page-way-fence = Markdown
    .place = mdBook, MkDocs, slajdy
    .advice = Vložte toto do svého Markdownu. Skript promění každý blok acklab v laboratoř, takže na webu stačí jednou.
page-way-file = Jeden soubor
    .place = Offline; bez hostingu
    .advice = Jeden soubor HTML, ve kterém je všechno. Přiložte ho nebo nahrajte kamkoli; otevře se i bez sítě.
page-way-scorm = SCORM
    .place = Klasifikace; bez hostingu
    .advice = Nahrajte tento zip jako aktivitu SCORM 1.2. Hlásí dokončení. Chcete-li i skóre, přidejte otázky nebo úkoly v panelu Upravit jako text.
    .advice-guided = Nahrajte tento zip jako aktivitu SCORM 1.2. Hlásí dokončení i skóre a pokračuje tam, kde student skončil.

page-changed-queues = Změny front od hledače
page-found-messages =
    { $count ->
        [one] Jen jedna zpráva
        [few] { $count } zprávy
       *[other] { $count } zpráv
    }
page-without = Vynecháno: { $action }

page-action-fired = spuštěno
page-action-fired-at = v čase { $time }
page-action-not-fired = nespuštěno
page-action-armed = nachystáno
page-action-remove = Odebrat: { $action }
page-actions-none = Zatím žádné. Stiskněte červené tlačítko nebo klikněte na šipku.
page-actions-unlisted =
    { $count ->
        [one] A jedna dřívější.
        [few] A { $count } dřívější.
       *[other] A { $count } dřívějších.
    }
page-keys = Klávesové zkratky
page-keys-help = Klávesy, když má laboratoř fokus: K přehrát nebo pozastavit, J a L krok, R reset, P publikovat, U zpět, Esc zavře nabídku.

page-draft-not-running = Vaše poslední úprava obsahuje chybu, takže toto je poslední text, který běžel.
page-take-back = Vzít zpět
page-dismiss = Zavřít
page-simulating = Běh se simuluje
page-simulating-steps =
    { $steps ->
        [one] Simuluje se dlouhý běh: zatím { $steps } krok.
        [few] Simuluje se dlouhý běh: zatím { $steps } kroky.
       *[other] Simuluje se dlouhý běh: zatím { $steps } kroků.
    }
page-stop = Zastavit

page-break-here = Rozbít to tady

page-diagram = Sekvenční diagram
page-sentences = Diagram ve větách
page-does-not-arrive = K cíli nedorazí.

page-operator = Co může udělat operátor

page-predict = Předpovězte
page-question = Otázka
page-guided-run = Komentovaný běh
page-your-turn = Teď vy
page-question-number = Otázka { $number }
page-question-done = Otázka { $number }, hotovo
page-question-missed = Otázka { $number }, hotovo: jinak, než jste předpověděli
page-tasks-number = Úkoly, část { $number }
page-tasks-done = Úkoly, část { $number }, hotovo
page-guide = Průvodce
page-answer-right = Správně:
page-answer-wrong = Špatně:
page-predicted = Přesně jak jste řekli.
page-right = Správně.
page-mispredicted = Běh dopadl jinak.
page-wrong = Ne tak docela.
page-offer-broken = Běh pro tuto odpověď nelze sestavit: { $cause }.
page-quiz-done = To je vše. Správně na první pokus: { $correct } z { $total }.
page-task-done = Splněno:
page-task-to-do = Zbývá:
page-hint = Nápověda
page-made-easier = Původní poruchy nebo zprávy laboratoře chybějí, takže tento běh se nepočítá.
page-own-faults = Vrátit je a ponechat mé změny
page-watch = Podívat se, co se stalo
page-start = Začít
page-continue = Pokračovat
page-hide-run = Skrýt běh
page-first-run = Zpět k prvnímu běhu
page-show-run = Ukázat běh
page-next-question = Další otázka
page-skip = Přeskočit na konec
page-start-again = Začít znovu

page-ledger = Domněnka a skutečnost
page-tile-done = hotovo
page-tile-twice = dvakrát
page-tile-lost = ztraceno
page-tile-failed = selhalo
page-tile-dead = v dead/
page-tile-stuck = uvázlo
page-believes = Producent věří
page-happened = Co se stalo
page-heard-believed = , domněnka:{" "}
page-heard-truth = , skutečnost:{" "}
page-replay-with = Přehrát znovu ({ $changes })

page-finder = Je tato konfigurace bezpečná?
page-finder-start = Najít, jak ji rozbít
page-finder-help = Zkusí každou poruchu v každém okamžiku a vypíše všechny způsoby, jak se zpráva může ztratit, zopakovat nebo uváznout.
page-route-show = Ukázat exchange a fronty

page-down = ✕ neběží
page-no-consumer = žádný
page-working = pracuje
page-idle = nečinný
page-writes =
    { $count ->
        [one] { $count } zápis
        [few] { $count } zápisy
       *[other] { $count } zápisů
    }
page-timeout = timeout { $time }

page-all-settings = Všechna nastavení
page-explain-settings = Nápověda
page-how-to-wait = Jak čekat
page-ack-never = Nikdy
page-ack-first = U první
page-ack-every = U každé zprávy
page-ack-third = U každé třetí
page-ack-thousandth = U každé tisící
page-ack-one-in = U jedné z { $count }

page-pause = Pauza
page-replay = Znovu
page-play = Přehrát
page-reset = Reset
page-step-back = Krok zpět
page-step = Krok
page-position = Pozice v běhu
page-step-of = Krok { $step } z { $steps }, v čase { $time }
page-speed = Rychlost
page-undo = Zpět

page-on = Zapnuto
page-off = Vypnuto
page-compare-in-b = { $setting } v B
page-compare-follows = Vyplývá z jiného rozdílu.
page-compare-equal = V obou stejné.
page-compare-idle = Při ostatních nastaveních B nemá vliv.
page-compare-remove = Odebrat rozdíl v nastavení { $setting }
page-compare-choose-first = Nejdřív vyberte nastavení.
page-compare-differs = Co se liší
page-compare-setting = Nastavení
page-remove = Odebrat
page-compare-another = Další nastavení, které se má lišit
page-compare-choose = Vyberte nastavení…
page-compare-add = Přidat rozdíl

page-back-to-lab = Zpět do laboratoře
page-compare-open = Otevřít B v laboratoři
page-compare-faults = Stejné poruchy pro obě
page-compare-no-faults = Žádné. Přidejte nějaké v laboratoři a vraťte se.
page-compare-more =
    { $count ->
        [one] A { $count } další
        [few] A { $count } další
       *[other] A { $count } dalších
    }
page-compare-left-out = B vynechává { $count } z nich: nemá to, na co působí.
page-compare-parting = Kde se běhy rozcházejí
page-compare-alike = Do času { $time } jsou stejné.
page-compare-beyond = V uchovaných událostech nikde. Bilance pokrývají celé běhy.
page-compare-same = B je zatím stejná jako A. Přidejte rozdíl.
page-compare-nowhere = Nikde: při těchto poruchách rozdíly nic nemění.
page-compare-clock = Hodiny obou běhů
page-back = Zpět
page-compare-to-parting = K místu rozchodu
page-compare-position = Pozice v obou bězích

page-compare-side = Konfigurace { $side }
page-compare-diagram = Sekvenční diagram konfigurace { $side }
page-compare-steps = Poslední kroky konfigurace { $side }
page-compare-end = Konec běhu { $side }: { $totals }.
page-compare-running = { $side } stále běží.

page-copied = ✓ Zkopírováno
page-copy-by-hand = Vybráno: stiskněte Ctrl+C nebo ⌘C
page-copy = Kopírovat
page-copy-field = Text ke zkopírování

page-finder-no-promise = Vyberte alespoň jednu záruku.
page-finder-cancelled = Zrušeno, takže verdikt není.
page-finder-applied = Nyní platí { $changes }.

page-finder-at-work = Hledač pracuje.
page-watch-it-break = Ukázat, jak se to rozbije

page-cancel = Zrušit
page-finder-again = Hledat znovu
page-finder-outdated = Konfigurace se od posledního hledání změnila.
page-finder-searching = Hledá se…
page-finder-search = Hledat
page-finder-play = Přehrát tento běh
page-finder-fixing = Hledá se nejmenší oprava…
page-finder-no-fix = Nenašla se změna nastavení, po které by konfigurace v hledání obstála.
page-finder-fix = Opravit ({ $changes })
page-finder-fix-many =
    { $count ->
        [one] Opravit touto { $count } změnou
       *[other] Opravit těmito { $count } změnami
    }
page-finder-options = Co zkoušet…
page-finder-depth = Nejvíc poruch v jednom běhu
page-finder-depth-help = Tři poruchy mohou zabrat minutu i déle.
page-finder-promises = Záruky
page-finder-kinds = Druhy poruch
page-clear-all = Zrušit vše
page-choose-all = Vybrat vše

page-opened-run = Běh v laboratoři
page-back-to-chart = ↑ Zpět ke grafu

page-table-figures = Hodnoty
page-measuring-now = Měří se…
page-measuring = Měření

page-as-table = { $figures } jako tabulka
page-csv-of = Stáhnout CSV: { $figures }
page-csv = Stáhnout CSV

page-tools-failed = Tento panel potřebuje acklab-tools.js ze stejného sestavení jako acklab.js, a ten se nenačetl.
page-try-again = Zkusit znovu
page-loading = Načítá se…

page-share-where = Kam to půjde?
page-share-changed = Váš aktuální běh se liší od zapsaného. Kterou laboratoř mají čtenáři dostat?
page-share-version = Co sdílet
page-share-written = Původní laboratoř
page-share-settings = S vaším nastavením a původními poruchami
page-share-experiment = Aktuální experiment
page-share-answers-may-change = Otázky a úkoly byly napsány pro jiný běh, takže se jejich odpovědi mohou změnit. Vyzkoušejte je v náhledu.
page-share-save = Uložit tuto laboratoř
page-share-export = Exportovat váš aktuální běh
page-share-preview = Náhled
page-share-readers = Náhled: co dostanou čtenáři
page-share-text = Text k vložení
page-share-local = Tuto adresu otevře jen tento počítač.
page-share-relative = Bez https:// jde o složku na webu dané stránky.
page-share-site = acklab je umístěn na
page-share-no-site = Nemáte ho kam umístit? Zvolte Jeden soubor nebo SCORM: ty adresu nepotřebují.

page-share-shows = Co ukazuje
page-share-panels = Panely
page-share-autoplay = Automaticky přehrát
page-share-compare = Otevře se s A a B
page-share-theme = Motiv

page-text-field = Scénář jako TOML
page-text-empty = # Všechna nastavení mají výchozí hodnotu.
page-text-help = Laboratoř se mění, jak píšete, a nastavení ani poruchy tento text neupravují. Vynechaný klíč má svou bezpečnou hodnotu.
page-go-to-line = Přejít na řádek { $line }
page-discard = Zpět k tomu, co běží
page-on-top = Navíc k tomuto textu
page-adopt = Zapsat je do textu
page-adopt-settings = Zapsat jen nastavení
page-drop = Zahodit je

page-dial-request-ack = Žádat u jedné z
page-dial-ack-conflation = Slučovat po
page-acks-note = Kliknutím na sloupec přehrajete jeho běh. Ztráty pocházejí z běhu, ve kterém producent nemá k tématu oprávnění. AMPS se řídí svou dokumentací: žádný server měřen nebyl.

page-bar-and-real = { $name }: { $value }. Skutečný RabbitMQ: { $real }. Otevře tento běh.
page-bar = { $name }: { $value }. Otevře tento běh.

page-real-link = Fronta typu { $queue }, odezva { $time }
page-match-real = Nastavit odezvu skutečného brokeru:
page-dial-window = Okno či dávka
page-count-lost = ztraceno: { $count }
page-count-in-doubt = nejisté: { $count }
page-key-lost = Ztraceno a nikdo to neví
page-key-in-doubt = Nejisté: odesláno znovu
page-key-real = Skutečný RabbitMQ, odezva { $time } ms
page-if-cut = Když se linka teď přeruší
page-unit-messages = zprávy
page-confirms-note = Kliknutím na sloupec přehrajete jeho běh. Linka se přeruší těsně po publikaci, kdy je toho na cestě nejvíc.

page-dial-latency = Latence
page-dial-sync = Zápis na disk
page-dial-consumers = Konzumenti
page-dial-outage = Výpadek

page-dial-capacity = Kapacita databáze
page-dial-attempts = Pokusy
page-dial-backoff-base = Základ prodlevy
page-dial-backoff-cap = Strop prodlevy
page-reseed = Vylosovat jitter znovu
page-seed = Seed { $seed }
page-axis-time = Čas (s)
page-axis-load = Zátěž (handlery)
page-key-load = Zátěž: handlery používající databázi
page-key-capacity = Kapacita
page-key-outage = Výpadek
page-key-overload = Shozena přetížením
page-storm-note = Kliknutím na graf nebo sloupec přehrajete jeho běh. Zotavení se měří od konce výpadku do chvíle, kdy je hotovo 95 % zpráv. Každé zpracování zde trvá stejně dlouho, takže konzumenty, kteří selžou společně, od sebe oddělí jen jitter: jde o nejhorší případ.
page-table-totals = Součty
page-table-load = Zátěž
page-load-down = V čase { $time } s: zátěž { $load }, databáze neběží
page-load-up = V čase { $time } s: zátěž { $load }, databáze běží
page-no-overload = ✓ bez přetížení
page-count-dead = † { $count } v dead/
page-knocked-down = ✕ shozena { $count }×
page-load-of = Zátěž v čase: { $policy }

page-axis-size = Velikost (zprávy, log. měřítko)
page-axis-rate = Zprávy/s (log. měřítko)
page-rate-and-real = { $rate } (skutečnost: { $real })
page-rates-at = Velikost { $size }, ve zprávách/s:
    okno { $window },
    dávka { $batch }
page-key-window = Okno
page-key-batch = Dávka
page-key-real-window = Skutečné okno
page-key-real-batch = Skutečná dávka
page-window-plot = Propustnost podle velikosti
page-knee = Přestává se vyplácet při
page-window-real = Skutečný broker se ke své nejvyšší rychlosti blíží pozvolněji.
page-window-note = Kliknutím na velikost přehrajete její běh.
