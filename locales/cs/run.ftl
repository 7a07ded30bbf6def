### Czech, model-translated from locales/en/run.ftl.

total-done =
    { $count ->
        [one] { $count } hotová
        [few] { $count } hotové
       *[other] { $count } hotových
    }
total-some-done-twice =
    { $count ->
        [one] { $count } hotová (z toho { $twice } vícekrát)
        [few] { $count } hotové (z toho { $twice } vícekrát)
       *[other] { $count } hotových (z toho { $twice } vícekrát)
    }
total-all-done-twice =
    { $count ->
        [one] { $count } zpracovaná vícekrát
        [few] { $count } zpracované vícekrát
       *[other] { $count } zpracovaných vícekrát
    }
total-lost =
    { $count ->
        [one] { $count } ztracená
        [few] { $count } ztracené
       *[other] { $count } ztracených
    }
total-failed =
    { $count ->
        [one] { $count } selhala
        [few] { $count } selhaly
       *[other] { $count } selhalo
    }
total-dead = { $count } v dead/
total-stuck =
    { $count ->
        [one] { $count } uvázlá
        [few] { $count } uvázlé
       *[other] { $count } uvázlých
    }
total-out-of-order = { $count } mimo pořadí
total-none = žádné zprávy
total-unfinished-twice = { $totals } (u { $count } z nedokončených se část zpracování opakovala)

ending-rest = Běh se ustálil.
ending-deliveries = Běh se zastavil na svém časovém horizontu: zpráva { $message } se doručuje stále dokola a nic se nemění.
ending-dead-letters = Běh se zastavil na svém časovém horizontu: zpráva { $message } se stále dokola odkládá jako mrtvá a nic se nemění.
ending-limit = Běh se zastavil na limitu událostí dřív, než se ustálil. Co uvázlo, mohlo se později ještě vyřídit.

note-not-fired = Akce { $number } ({ $action }) se nespustila: její okamžik nikdy nenastal.
note-events-cut =
    { $events ->
        [one] Uchovává se jen první událost. Bilance pokrývá celý běh.
        [few] Uchovávají se jen první { $events } události. Bilance pokrývá celý běh.
       *[other] Uchovává se jen prvních { $events } událostí. Bilance pokrývá celý běh.
    }
note-refused-late =
    { $count ->
        [one] { $count } zpráva odešla bez oprávnění, než se to někdo dozvěděl.
        [few] { $count } zprávy odešly bez oprávnění, než se to někdo dozvěděl.
       *[other] { $count } zpráv odešlo bez oprávnění, než se to někdo dozvěděl.
    }
note-refused-unknown =
    { $count ->
        [one] { $count } zpráva odešla bez oprávnění a nikdo se to nikdy nedozvěděl.
        [few] { $count } zprávy odešly bez oprávnění a nikdo se to nikdy nedozvěděl.
       *[other] { $count } zpráv odešlo bez oprávnění a nikdo se to nikdy nedozvěděl.
    }

parting-over = Tento běh skončil.
parting-later = Další krok přijde až v čase { $time }. { $step }
