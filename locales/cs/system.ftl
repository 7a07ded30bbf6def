### Czech, model-translated from locales/en/system.ftl.

system-all-services =
    { $count ->
        [one] { $count } služba
        [few] { $count } služby
       *[other] { $count } služeb
    }
system-all-apis = { $count } API
system-row-of = { $name }: { $label }
system-row-call = { $service } → { $api }: { $label }

system-column-writes = zápisy
system-column-outbox = outbox
system-column-calls = volání API
system-number = { $count }
system-more-services =
    { $count ->
        [one] { $count } další služba
        [few] { $count } další služby
       *[other] { $count } dalších služeb
    }
system-no-consumer = bez konzumenta
system-lost-here = ✕ ztraceno: { $messages }
system-out-of-order = ⇄ mimo pořadí
system-in-hand = drží: { $messages }
system-in-buffer = v bufferu: { $messages }
system-in-outbox = v outboxu: { $messages }
system-database-down = její databáze má výpadek
system-calls =
    { $count ->
        [one] { $count } volání se projevilo
        [few] { $count } volání se projevila
       *[other] { $count } volání se projevilo
    }

system-never-got = ✕ nedorazilo
system-not-yet = zatím ne
system-waits-in-outbox = v outboxu
system-never-called = nevoláno
system-called-once = ✓ voláno jednou
system-called-times =
    { $times ->
        [2] ‼ voláno dvakrát
       *[other] ‼ voláno { $times }krát
    }
system-called-again = ✓ voláno { $times }×, což se smí
system-dead-and-written = † v dead/, zapsáno { $times }×
system-done-out-of-order = ⇄ hotovo, mimo pořadí
system-tile-overtaken = mimo pořadí
system-heard-key = , klíč{" "}

system-head-called =
    { $times ->
        [2] API { $api } voláno dvakrát
       *[other] API { $api } voláno { $times }krát
    }
system-head-written =
    { $times ->
        [2] ve službě { $service } zapsáno dvakrát
       *[other] ve službě { $service } zapsáno { $times }krát
    }
system-head-uncalled = API { $api } nikdy nevoláno
system-head-unreached = nedorazilo do služby { $service }
system-head-lost = ztraceno ve službě { $service }
system-head-dead = v dead/ služby { $service }
system-head-stuck = uvázlo ve službě { $service }
system-head-overtaken = mimo pořadí ve službě { $service }

system-found-steps = Běh hledače nahradil ten váš a změnil kroky služby { $service } na „{ $steps }“. Tlačítko Zpět vrátí váš běh.
system-found-idempotent = Běh hledače nahradil ten váš. Služba { $service } je v něm idempotentní a má kroky „{ $steps }“. Tlačítko Zpět vrátí váš běh.

system-lacks-service = Tato laboratoř potřebuje službu { $service }, takže návrh bez ní se nepočítá.
system-lacks-binding = V této laboratoři musí služba { $service } odebírat „{ $key }“, takže tento návrh se nepočítá.
system-lacks-step = V této laboratoři musí mít služba { $service } krok „{ $step }“, takže tento návrh se nepočítá.
system-lacks-api = Tato laboratoř potřebuje API { $api }, takže návrh bez něj se nepočítá.
system-lacks-no-key = V této laboratoři API { $api } nepřijímá klíč idempotence, takže návrh, který to mění, se nepočítá.
system-lacks-once = V této laboratoři se volání API { $api } nesmí opakovat, takže tento návrh se nepočítá. Vypněte u něj „Smí se opakovat“.
system-lacks-repeat = V této laboratoři se volání API { $api } smí opakovat, takže tento návrh se nepočítá. Zapněte u něj znovu „Smí se opakovat“.
system-lacks-keys = Tato laboratoř potřebuje své vlastní klíče zpráv, takže návrh s jinými se nepočítá.

system-needs-ack = Služba { $service } krok ack potřebuje. Chcete-li se bez něj obejít, nastavte nejdřív v části „Vlastní nastavení“ volbu Poslat ack na „Nikdy“ nebo „Při přijetí“.
system-changed-services = Změny služeb
system-changed-apis = Změny API
system-new-service = Služba { $number }
system-new-api = API { $number }
system-gone = „{ $name }“ už neexistuje.

system-target = Služba nebo API k rozbití
system-fault-of = { $fault } ({ $name })
system-more-faults = Další poruchy a okamžiky: { $name }
system-keys-example = eva, eva, jan

system-watch = Přehrát
system-watch-side = Přehrát: { $side }

system-no-services = Služba nahrazuje jediného konzumenta. Může volat API, zapisovat a publikovat pro další službu.
system-add-service = Přidat službu
system-add-api = Přidat API
system-remove = Odebrat: { $name }
system-takes = odebírá { $key }
system-is-api = vnější API
system-other-key = Jiný klíč…
system-pattern = Klíč nebo vzor
system-outbox-sends = Publikuje relay až po zápisu, ať tento krok stojí kdekoli.
system-acks-on-receipt = Volba Poslat ack je „Při přijetí“, takže ack odejde před všemi kroky, ať zde stojí kdekoli.
system-acks-never = Volba Poslat ack je „Nikdy“, takže krok ack nic nedělá.
system-own-settings =
    { $count ->
        [0] Vlastní nastavení
       *[other] Vlastní nastavení ({ $count })
    }
system-own-settings-help = Prázdné pole se řídí společným nastavením všech služeb.
system-as-for-all = { $value } (společné)
system-key-sent = Posílá se a API si ho pamatuje
system-key-timed = Posílá se a API ho časem zapomene
system-key-not-sent = Neposílá se
system-key-not-offered = API žádný nepřijímá
system-key-memory = Zapomene se po
system-steps-of = Kroky služby { $service }. Krok přesunete šipkami.
system-step-up = Posunout výš: { $step }
system-step-down = Posunout níž: { $step }
system-step-remove = Odebrat: { $step }
system-step-add = Přidat: { $step }
system-step-moved = „{ $step }“ je teď krok { $place } z { $count }.
system-add-step = Přidat krok
system-publish-key = Klíč k publikaci
system-key-example = order.paid
