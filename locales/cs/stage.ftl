### Czech, model-translated from locales/en/stage.ftl.

stage-name = Scéna. Klávesou Enter otevřete další zprávu.
stage-believes = Domněnka
stage-believes-named = { $name } věří
stage-really = Skutečnost
stage-done = ✓ hotovo
stage-twice = ‼ vícekrát
stage-failed = ! selhalo
stage-under-way = na cestě
stage-tally = { $words } ×{ $count }
stage-count = ×{ $count }
stage-done-is-ours = done/ je záznam laboratoře. Skutečný broker zprávu po acku smaže.
stage-other-queues = ostatní fronty

stage-publisher = producent
stage-broker = broker zpráv
stage-consumer = konzument

stage-confirm = potvrzení { $number }
stage-refusal = zamítnutí { $number }
stage-return = vrácení
stage-ack = ack { $number }
stage-reject = odmítnutí { $number }
stage-retry = znovu { $number }
stage-extend = prodloužit { $number }

stage-held = zadrženo
stage-retry-in = za { $time }
stage-try = pokus { $number }
stage-age = stáří { $age }
stage-fault =
    { $fault ->
        [cut-publisher] přerušeno
        [cut-consumer] přerušeno
        [stall-publisher] ticho
        [stall-consumer] ticho
        [slow-network] pomalá síť
        [restart-broker] restart
        [block-broker] blokováno
        [hang-consumer] zaseknuto
        [outage] výpadek
        [poison] otráveno
        [deploy] nasazení
        [lose-reply] ztracená odpověď
        [unbind] bez vazby
        [delete-exchange] bez exchange
        [revoke] bez oprávnění
       *[other] pád
    }

stage-on-the-wire = Na lince
stage-fallen = Vypadlo
stage-nothing = nic

stage-file = Vybraná zpráva
stage-no-folder = m{ $number }, v žádné složce
stage-body = tělo
stage-attempts = pokusy
stage-last-error = poslední chyba
stage-no-error = žádná
stage-redrive = Obnovit zprávu { $message }
stage-close = Zavřít tuto zprávu
