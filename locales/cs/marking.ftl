### Czech, model-translated from locales/en/marking.ftl.

key-scenario-earlier-marks = Dřívější značky
    .help = Značky, které `acklab guide --mark` vypsal před přeformulováním průvodce. Postup uložený pod nimi se dál otevře.
key-task-within = V rámci
    .help = S `needs = "any"` se počítá jen tolik prvních zpráv.
key-task-hints = Nápovědy
    .help = Ukazují se po jedné. Jako poslední přidá laboratoř odpověď, podle `set` a `action`.
key-task-other = Jiné změny
    .help = Jiná změna, kterou může student zkusit, s vaším verdiktem.
key-other-right = Správná
    .help = Označuje nápravu, která také funguje.

marking-hint = Nápověda { $number } z { $count }
marking-answer = Ukázat odpověď
marking-look-at = Podívejte se sem: { $controls }.
marking-answer-is = Jedna z možností: { $changes }.

marking-met-with = Splnili jste to takto: { $changes }.
marking-met-earlier = Toto jste splnili dříve. Laboratoř v nynější podobě úkol nesplňuje.
marking-quoted = „{ $words }“

marking-not-yet = Ještě ne.
marking-falls-short = Tento běh končí takto: { $totals }. Porovnejte to s cílem.
marking-redelivered =
    { $count ->
        [one] Zpráva { $message } je stále doručena jednou.
       *[other] Zpráva { $message } je stále doručena { $count }krát.
    }
marking-cannot-happen = S tímto nastavením nemá akce „{ $action }“ na co působit, takže se tento běh nepočítá.
marking-lacks-action = Tento úkol vyžaduje také akci „{ $action }“.
marking-dodged = Akce „{ $action }“ v tomto běhu vůbec nenastane, takže vaše změna nebyla prověřena.
marking-idle-redrive = Obnovení nenašlo v dead/ nic, takže nebylo prověřeno.
marking-eased = Funguje to jen díky tomuto: { $changes }. Tím se problém zjednoduší, ale program se neopraví.
marking-unclean = Náprava musí fungovat, i když se nic nepokazí. Bez poruchy skončí tato konfigurace takto: { $totals }.
marking-wasteful = I bez poruchy tato konfigurace posílá nebo doručuje zprávu { $message } znovu. Tím se problém skryje, ale nevyřeší.
marking-new-loss = Tím jen měníte jeden problém za jiný. Po poruše „{ $fault }“ tato konfigurace ztratí zprávu, což se bez vaší změny nestane.
marking-new-repeat = Tím jen měníte jeden problém za jiný. Po poruše „{ $fault }“ tato konfigurace zpracuje zprávu dvakrát, což se bez vaší změny nestane.
marking-new-stuck = Tím jen měníte jeden problém za jiný. Po poruše „{ $fault }“ tato konfigurace nechá zprávu uváznout, což se bez vaší změny nestane.
marking-new-disorder = Tím jen měníte jeden problém za jiný. Po poruše „{ $fault }“ tato konfigurace zpracuje zprávy mimo pořadí, což se bez vaší změny nestane.
marking-in-the-way =
    { $count ->
        [one] Splnění úkolu brání tato vaše změna: { $changes }.
       *[other] Splnění úkolu brání tyto vaše změny: { $changes }.
    }
marking-take-back = Vzít zpět, co překáží

marking-other-run = Vaše předpověď se týkala běhu před vašimi změnami. Zobrazený běh je jiný.
marking-predicted-run = Přehrát běh z mé předpovědi
marking-no-true-answer = Žádná z odpovědí na otázku { $number } se v tomto běhu nesplní. Změňte `expect` některé odpovědi, nebo konfiguraci.
marking-help-later = Nastavení budou vysvětlena, až odpovíte.
