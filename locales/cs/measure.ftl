### Czech, model-translated from locales/en/measure.ftl.

measure-heading = { $name } ({ $unit })
measure-plot = { $name }. Klávesou Enter otevřete běh.
measure-thousands = { $number } tis.
measure-millions = { $number } mil.

measure-way-off = Poslat a zapomenout
measure-way-each = Čekat na každou
measure-way-batch = Dávka po { $size }
measure-way-window = Okno velikosti { $size }
measure-way-cut = { $way }, a pak se linka přeruší
measure-throughput = Propustnost
    .unit = zprávy/s
measure-confirm-latency = Latence potvrzení
    .unit = ms
    .blank = bez potvrzení
measure-lost-in-cut = Ztraceno při přerušení
    .unit = zprávy
measure-in-doubt = Nejisté po přerušení
    .unit = zprávy
measure-real-rabbitmq = Skutečný RabbitMQ
    .unit = zprávy/s
measure-of-forgetting =
    { $lost ->
        [0]
            { $rate ->
                [one] Režim „poslat a zapomenout“ pošle { $rate } zprávu za sekundu a při přerušení linky potichu neztratí žádnou.
                [few] Režim „poslat a zapomenout“ pošle { $rate } zprávy za sekundu a při přerušení linky potichu neztratí žádnou.
               *[other] Režim „poslat a zapomenout“ pošle { $rate } zpráv za sekundu a při přerušení linky potichu neztratí žádnou.
            }
       *[other]
            { $rate ->
                [one] Režim „poslat a zapomenout“ pošle { $rate } zprávu za sekundu a při přerušení linky potichu ztratí { $lost }.
                [few] Režim „poslat a zapomenout“ pošle { $rate } zprávy za sekundu a při přerušení linky potichu ztratí { $lost }.
               *[other] Režim „poslat a zapomenout“ pošle { $rate } zpráv za sekundu a při přerušení linky potichu ztratí { $lost }.
            }
    }
measure-of-waiting =
    { $lost ->
        [0] Čekání na každou pošle { $rate } a neztratí žádnou.
       *[other] Čekání na každou pošle { $rate } a ztratí { $lost }.
    }
measure-of-window =
    { $lost ->
        [0] Okno velikosti { $size } pošle { $rate }, neztratí žádnou a { $doubts } nechá v nejistotě k novému odeslání.
       *[other] Okno velikosti { $size } pošle { $rate }, ztratí { $lost } a { $doubts } nechá v nejistotě k novému odeslání.
    }
measure-too-slow = Latence, zápis na disk a čas na publikaci jsou na měření příliš dlouhé: potvrzení musí přijít do 10 s.
measure-link-too-long = Na tuto linku se vejde víc zpráv, než lze změřit ({ $most }): snižte latenci nebo dobu zápisu na disk.
measure-window-too-large = Největší okno, které lze změřit, je { $most }.

measure-window-corner = Velikost (zprávy)
measure-knee =
    { $rate ->
        [one] Větší okno se přestává vyplácet při velikosti { $size }, kdy broker nikdy nezahálí a čte { $rate } zprávu za sekundu. Nad ní jen přibývá nejistých zpráv. Dávka stejné velikosti dosáhne { $percent } % této rychlosti.
        [few] Větší okno se přestává vyplácet při velikosti { $size }, kdy broker nikdy nezahálí a čte { $rate } zprávy za sekundu. Nad ní jen přibývá nejistých zpráv. Dávka stejné velikosti dosáhne { $percent } % této rychlosti.
       *[other] Větší okno se přestává vyplácet při velikosti { $size }, kdy broker nikdy nezahálí a čte { $rate } zpráv za sekundu. Nad ní jen přibývá nejistých zpráv. Dávka stejné velikosti dosáhne { $percent } % této rychlosti.
    }

measure-source = Skutečné hodnoty: { $broker }, fronta typu { $queue }, odezva { $time } ms.
measure-source-differs = Nastavení simulátoru se od této konfigurace liší.
measure-fit-corner = Fronta a producent
measure-round-trip = Odezva
    .unit = ms
measure-real = Skutečnost
    .unit = zprávy/s
measure-simulated = Simulace
    .unit = zprávy/s
measure-off-by = Odchylka
    .unit = %
measure-fitted = Fronta typu { $queue }, kalibrováno na přímé lince: publish-cost { $publish }, sync { $sync }.

measure-acks-none = Bez acků
measure-acks-one-in = Jedna z { $count }
measure-acks-every = Každá zpráva
measure-acks-conflated = Se slučováním
measure-acks-revoked = { $way }, bez oprávnění publikovat
measure-acks-corner = Vyžádané acky
measure-ack-traffic = Provoz acků
    .unit = acky
measure-unnoticed = Ztraceno, než se to pozná
    .unit = zprávy
measure-ack-wait = Nejdelší čekání na ack
    .unit = ms
    .blank = bez acku
measure-acks-of-every =
    { $acks ->
        [one] Žádat u všech zpráv ({ $messages }) stojí { $acks } ack a ztrátu do chvíle, než se pozná, udrží na { $lost }.
        [few] Žádat u všech zpráv ({ $messages }) stojí { $acks } acky a ztrátu do chvíle, než se pozná, udrží na { $lost }.
       *[other] Žádat u všech zpráv ({ $messages }) stojí { $acks } acků a ztrátu do chvíle, než se pozná, udrží na { $lost }.
    }
measure-acks-of-rare = Režim „{ $way }“ sníží počet acků na { $acks }, ale ztratí { $lost }.
measure-acks-of-rare-unnoticed = Režim „{ $way }“ sníží počet acků na { $acks }, ale ztratí { $lost } a nikdo se to nikdy nedozví.
measure-acks-of-conflated =
    { $acks ->
        [one] Slučování potřebuje { $acks } ack a ztratí { $lost }, protože selhání se nezadržuje.
        [few] Slučování potřebuje { $acks } acky a ztratí { $lost }, protože selhání se nezadržuje.
       *[other] Slučování potřebuje { $acks } acků a ztratí { $lost }, protože selhání se nezadržuje.
    }
measure-acks-too-slow = Latenci, zápis na disk a interval slučování lze měřit nejvýše do 10 minut.

measure-policy-none = Bez prodlevy
    .title = Bouře opakovaných pokusů: bez prodlevy
measure-policy-fixed = Pevná
    .title = Bouře opakovaných pokusů: pevná prodleva
measure-policy-exponential = Exponenciální
    .title = Bouře opakovaných pokusů: exponenciální prodleva
measure-policy-equal = Poloviční jitter
    .title = Bouře opakovaných pokusů: poloviční jitter
measure-policy-full = Plný jitter
    .title = Bouře opakovaných pokusů: plný jitter
measure-policy-decorrelated = Dekorelovaný jitter
    .title = Bouře opakovaných pokusů: dekorelovaný jitter
measure-load-corner = Od (ms)
measure-unit-handlers = handlery
measure-storm-corner = Prodleva
measure-attempts = Pokusů celkem
    .unit = spuštění handleru
measure-recovery = Doba zotavení
    .unit = sekundy
    .blank = nikdy
measure-dead = V dead/
    .unit = zprávy
measure-knockdowns = Pády databáze
    .unit = počet
measure-storm-plain = Se samotnou exponenciální prodlevou { $falls }, { $dead } a { $recovery }.
measure-storm-jittered = S plným jitterem { $falls }, { $dead } a { $recovery }.
measure-storm-falls =
    { $times ->
        [0] databáze nespadne ani jednou
        [one] databáze spadne jednou
       *[other] databáze spadne { $times }krát
    }
measure-storm-dead =
    { $dead ->
        [0] žádná zpráva neskončí v dead/
        [one] { $dead } zpráva z { $messages } skončí v dead/
        [few] { $dead } zprávy z { $messages } skončí v dead/
       *[other] { $dead } zpráv z { $messages } skončí v dead/
    }
measure-storm-recovers = zpracování se zotaví za { $seconds } s
measure-storm-never-recovers = hotovo nakonec není ani { $percent } % zpráv
