### Czech, model-translated from locales/en/finder.ftl.

finder-title = Jak to rozbít
finder-not-done = I bez poruchy zůstane zpráva { $message } nedokončená
finder-ends-dead = I bez poruchy skončí zpráva { $message } v dead/
finder-lost =
    { $faults ->
        [0] I bez poruchy se zpráva { $message } ztratí
        [one] Při { $faults } poruše se zpráva { $message } ztratí
       *[other] Při { $faults } poruchách se zpráva { $message } ztratí
    }
finder-done-twice =
    { $faults ->
        [0] I bez poruchy se zpráva { $message } zpracuje vícekrát
        [one] Při { $faults } poruše se zpráva { $message } zpracuje vícekrát
       *[other] Při { $faults } poruchách se zpráva { $message } zpracuje vícekrát
    }
finder-stuck =
    { $faults ->
        [0] I bez poruchy zpráva { $message } uvázne
        [one] Při { $faults } poruše zpráva { $message } uvázne
       *[other] Při { $faults } poruchách zpráva { $message } uvázne
    }
finder-overtaken =
    { $faults ->
        [0] I bez poruchy předběhne zprávu { $message } jiná
        [one] Při { $faults } poruše předběhne zprávu { $message } jiná
       *[other] Při { $faults } poruchách předběhne zprávu { $message } jiná
    }
finder-step = { $action }.
finder-found =
    { $messages ->
        [one] K nalezení bylo potřeba přehrát { $runs }; případ je zkrácen na { $messages } zprávu.
        [few] K nalezení bylo potřeba přehrát { $runs }; případ je zkrácen na { $messages } zprávy.
       *[other] K nalezení bylo potřeba přehrát { $runs }; případ je zkrácen na { $messages } zpráv.
    }

finder-holds =
    { $faults ->
        [0] Bez poruchy obstojí
        [one] Obstojí při nejvýše { $faults } poruše
       *[other] Obstojí při nejvýše { $faults } poruchách
    }
finder-holds-chosen =
    { $faults ->
        [one] Obstojí při nejvýše { $faults } poruše zvolených druhů
       *[other] Obstojí při nejvýše { $faults } poruchách zvolených druhů
    }
finder-holds-unless-unbound =
    { $faults ->
        [one] Obstojí při nejvýše { $faults } poruše, pokud se nezruší vazba jen jedné z front
       *[other] Obstojí při nejvýše { $faults } poruchách, pokud se nezruší vazba jen jedné z front
    }
finder-holds-chosen-unless-unbound =
    { $faults ->
        [one] Obstojí při nejvýše { $faults } poruše zvolených druhů, pokud se nezruší vazba jen jedné z front
       *[other] Obstojí při nejvýše { $faults } poruchách zvolených druhů, pokud se nezruší vazba jen jedné z front
    }
finder-no-verdict = Bez verdiktu: hledání narazilo na limit

finder-searched =
    { $faults ->
        [0] Hledač přehrál { $runs } (v každém žádná porucha a nejvýše { $messages }).
        [one] Hledač přehrál { $runs } (v každém nejvýše { $faults } porucha a { $messages }).
        [few] Hledač přehrál { $runs } (v každém nejvýše { $faults } poruchy a { $messages }).
       *[other] Hledač přehrál { $runs } (v každém nejvýše { $faults } poruch a { $messages }).
    }
finder-tried = Hledač přehrál { $runs }.
finder-longer-runs = Delší běhy: { $tiers }.
finder-tier =
    { $faults ->
        [0] { $messages } bez poruchy
        [one] { $messages } s nejvýše { $faults } poruchou
       *[other] { $messages } s nejvýše { $faults } poruchami
    }
finder-tier-ends =
    { $faults ->
        [one] { $messages } s nejvýše { $faults } poruchou u první nebo poslední z nich
       *[other] { $messages } s nejvýše { $faults } poruchami u první nebo poslední z nich
    }
finder-length = Porucha, která sama pomine, trvala { $length }.
finder-lengths = Porucha, která sama pomine, trvala od { $shortest } do { $longest }: dost dlouho, aby přečkala časovače, které spustila.
finder-progress = Zkouší se { $faults } a { $messages }: zatím { $runs }.

finder-kept-all-done =
    { $messages ->
        [one] Bez poruchy a s nejvýše { $messages } zprávou byla každá zpráva hotová.
       *[other] Bez poruchy a s nejvýše { $messages } zprávami byla každá zpráva hotová.
    }
finder-kept-no-loss = Žádná zpráva se neztratila.
finder-kept-no-duplicates = Nic se nezpracovalo dvakrát.
finder-kept-no-duplicates-but = Nic se nezpracovalo dvakrát, kromě volání API { $apis }, která se opakovat smějí.
finder-kept-no-stuck = Žádná zpráva neuvázla.
finder-kept-in-order = Žádnou zprávu nepředběhla pozdější se stejným klíčem.
finder-backlog = Aby něco zůstalo nezpracované, stačí ale nahromadění zpráv ({ $messages } najednou): některé i bez poruchy narazily na limit.
finder-dead = Někdy skončila zpráva v dead/ ({ $runs }). To není ztráta, ale někdo se tam musí podívat a obnovit ji.
finder-failed = Někdy se producent dozvěděl o selhání zprávy ({ $runs }). To není ztráta, ale jeho kód na to musí reagovat.

finder-kinds = Vyzkoušené poruchy: { $kinds }.
finder-undocumented = Zkouší se jen na požádání, protože to příručky tohoto brokeru nepopisují: { $kinds }.
finder-spared-siblings = Žádné frontě nebyla zrušena vazba samostatně.
finder-few-lengths =
    { $messages ->
        [one] V běhu s několika poruchami nebo s více než { $messages } zprávou měla porucha jen svou obvyklou délku a jednu dlouhou.
       *[other] V běhu s několika poruchami nebo s více než { $messages } zprávami měla porucha jen svou obvyklou délku a jednu dlouhou.
    }
finder-not-tried = Hledač nezkoušel poruchu jiného nečinného konzumenta než prvního, ztrátu vlastní vazby fronty mrtvých zpráv ani žádný zásah operátora.
finder-own-run =
    { $faults ->
        [one] Vlastní běh scénáře záruku porušuje, a to při { $faults } poruše: to je víc, než bylo zadáno.
       *[other] Vlastní běh scénáře záruku porušuje, a to při { $faults } poruchách: to je víc, než bylo zadáno.
    }
finder-limit-steps = Hledání vyčerpalo všechny povolené kroky.
finder-limit-endless = Některé běhy se nikdy neustálí, takže nešlo vyzkoušet všechny jejich okamžiky.
finder-limit-length = K dosažení limitu délky je třeba víc zpráv, než hledání dokáže vyzkoušet.
finder-limit-capacity = K dosažení kapacity databáze je třeba víc zpráv, než hledání dokáže vyzkoušet.
finder-limit-key = K tomu, aby se některý klíč zopakoval, je třeba víc zpráv, než hledání dokáže vyzkoušet.
finder-limit-requested-ack = K dosažení vyžádaného acku je třeba víc zpráv, než hledání dokáže vyzkoušet.

finder-then =
    { $runs ->
        [one] Nové hledání ({ $runs } běh): { $verdict }.
        [few] Nové hledání ({ $runs } běhy): { $verdict }.
       *[other] Nové hledání ({ $runs } běhů): { $verdict }.
    }
finder-shortfall-order = Nenašla se změna, která by zachovala i pořadí.
finder-shortfall =
    { $faults ->
        [one] Nenašla se změna, která by obstála při { $faults } poruše.
       *[other] Nenašla se změna, která by obstála při { $faults } poruchách.
    }

price-confirm-each = Producent u každé zprávy čeká na cestu tam a zpět, takže jich za sekundu pošle mnohem méně.
price-backoff-in-worker = Dokud jedna zpráva čeká na další pokus, čekají i všechny za ní.
price-single-active = Pracuje vždy jen jeden konzument, i když ještě dožívá staré spojení, takže další konzumenti přidají bezpečí, ale ne rychlost.
price-one-at-a-time = Každý konzument zpracovává zprávy po jedné.
price-stay-subscribed = Při nasazení čeká záložní konzument, dokud starý neskončí.
price-outbox = Outbox vyžaduje tabulku a relay a zpráva se může odeslat dvakrát, takže její konzumenti musejí být idempotentní.
price-no-limit = Nic pak neomezuje, kolik zpráv se nahromadí ani jak zestárnou.
price-may-repeat = To není náprava: jen se připouští, že se volání API { $api } může projevit dvakrát.
price-one-consumer = Vše zpracovává jeden konzument, a když neběží, nezpracovává to nikdo.
price-longer-key = API { $api } si k tomu musí pamatovat klíč déle, než trvá kterákoli porucha.
price-key = API { $api } k tomu musí přijímat klíč idempotence.

dilemma-no-key = API { $api } nepřijímá klíč idempotence, takže nic nezajistí, aby se volání projevilo právě jednou. Můžete si jen vybrat:
dilemma-if-no-key = Pokud API { $api } nepřijímá klíč idempotence (jako třeba e-mail), nic nezajistí, aby se volání projevilo právě jednou. Pak si můžete jen vybrat:
dilemma-key-forgotten = API { $api } klíč časem zapomene, takže po dost dlouhé poruše nic nezajistí, aby se volání projevilo právě jednou. Můžete si jen vybrat:
dilemma-at-least-once = Alespoň jednou ({ $steps })
dilemma-at-most-once = Nejvýše jednou, když se nejdřív zaznamená id ({ $steps })
