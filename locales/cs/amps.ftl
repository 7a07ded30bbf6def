### Czech, model-translated from locales/en/amps.ftl.

broker-amps = AMPS
    .provenance = Řídí se dokumentací AMPS; na rozdíl od RabbitMQ nebyl pořízen záznam. Na straně konzumenta je obecná fronta laboratoře.
status-broker_amps = acky AMPS: { $number }
status-publisher_amps =
    { $client ->
        [ha] v úložišti: { $number }
       *[plain] bez úložiště
    }
key-publisher-resend_amps = Nepotvrzené poslat znovu
    .help = Váš kód po chybovém acku publikuje znovu. Opětovné odeslání z úložiště žádný kód nepotřebuje.
key-publisher-outbox_amps = Outbox
    .help = Drží na disku dosud nepublikované zprávy i úložiště, takže přežijí pád producenta.

event-resent_amps =
    .label = znovu publikace { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } posílá zprávu { $message } znovu.
           *[other] { $Publisher } posílá zprávy { $message } znovu.
        }
    .reason = Buď jde o opětovné odeslání z úložiště, nebo se program dozvěděl o selhání.
event-published_amps =
    .label = publikace { $message } (chce ack)
    .sentence =
        { $count ->
            [one] { $Publisher } publikuje zprávu { $message } a žádá o ack.
           *[other] { $Publisher } publikuje zprávy { $message } a žádá o ack.
        }
    .reason = Volání se vrátí hned; selhání se může ohlásit až později.
event-published-plain_amps =
    .label = publikace { $message }
    .sentence =
        { $count ->
            [one] { $Publisher } publikuje zprávu { $message } a o ack nežádá.
           *[other] { $Publisher } publikuje zprávy { $message } a o ack nežádá.
        }
    .reason = AMPS pak žádný nepošle, ani při selhání.
event-heard-confirm_amps =
    .label =
        { $client ->
            [ha] úložiště maže { $message }
           *[plain] potvrzeno: { $message }
        }
    .sentence =
        { $client ->
            [ha]
                { $count ->
                    [one] Úložiště uvolňuje zprávu { $message }.
                   *[other] Úložiště uvolňuje zprávy { $message }.
                }
           *[plain]
                { $count ->
                    [one] LastChanceMessageHandler dostává ack pro zprávu { $message }.
                   *[other] LastChanceMessageHandler dostává ack pro zprávy { $message }.
                }
        }
    .reason =
        { $client ->
            [ha] AMPS poslal ack; o odběratelích to nic neříká.
           *[plain] AMPS poslal ack; o odběratelích to nic neříká.
        }
event-heard-nack_amps =
    .label =
        { $handler ->
            [failed-write] FailedWriteHandler: { $message }
           *[last-chance] LastChanceMessageHandler: { $message }
        }
    .sentence =
        { $handler ->
            [failed-write]
                { $count ->
                    [one] FailedWriteHandler se dozvídá o selhání zprávy { $message }.
                   *[other] FailedWriteHandler se dozvídá o selhání zpráv { $message }.
                }
           *[last-chance]
                { $count ->
                    [one] LastChanceMessageHandler dostává chybový ack pro zprávu { $message }.
                   *[other] LastChanceMessageHandler dostává chybový ack pro zprávy { $message }.
                }
        }
    .reason =
        { $handler ->
            [failed-write] Teď to program ví.
           *[last-chance] Teď to program ví.
        }
event-heard-refusal_amps =
    .label =
        { $handler ->
            [failed-write] FailedWriteHandler: { $message }
           *[last-chance] LastChanceMessageHandler: { $message }
        }
    .sentence =
        { $handler ->
            [failed-write]
                { $count ->
                    [one] FailedWriteHandler se dozvídá o selhání zprávy { $message }.
                   *[other] FailedWriteHandler se dozvídá o selhání zpráv { $message }.
                }
           *[last-chance]
                { $count ->
                    [one] LastChanceMessageHandler dostává chybový ack pro zprávu { $message }.
                   *[other] LastChanceMessageHandler dostává chybový ack pro zprávy { $message }.
                }
        }
    .reason =
        { $handler ->
            [failed-write] Teď to program ví.
           *[last-chance] Teď to program ví.
        }
event-stored_amps =
    .label = { $message } do logu
    .sentence =
        { $count ->
            [one] Zpráva { $message } je v transakčním logu.
           *[other] Zprávy { $message } jsou v transakčním logu.
        }
    .reason = Restart přežije.
event-stored-transient_amps =
    .label = { $message } do paměti
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message }, ale jen v paměti.
           *[other] { $Broker } má zprávy { $message }, ale jen v paměti.
        }
    .reason = Restart by znamenal ztrátu.
event-not-permitted_amps =
    .label = bez oprávnění: { $message } zahozeno
    .sentence =
        { $count ->
            [one] AMPS zahazuje zprávu { $message }.
           *[other] AMPS zahazuje zprávy { $message }.
        }
    .reason = { $Publisher } nemá oprávnění publikovat do tohoto tématu.
event-persisted_amps =
    .label =
        { $transaction-log ->
            [true] persisted { $message }
           *[false] persisted { $message }
        }
    .sentence =
        { $transaction-log ->
            [true]
                { $count ->
                    [one] Jeden ack typu persisted pokrývá zprávu { $message }.
                   *[other] Jeden ack typu persisted pokrývá zprávy { $message }.
                }
           *[false]
                { $count ->
                    [one] AMPS posílá ack pro zprávu { $message }.
                   *[other] AMPS posílá ack pro zprávy { $message }.
                }
        }
    .reason =
        { $transaction-log ->
            [true] S transakčním logem AMPS acky úspěšných publikací slučuje.
           *[false] Bez logu dostane každá publikace vlastní ack; předpokládáme, že zaručuje jen její přijetí.
        }
fired-revoke_amps =
    .label = odebrání oprávnění + reset
    .sentence = { $Publisher } přichází o oprávnění.
    .reason = AMPS drží oprávnění v mezipaměti, proto k tomu patří i reset, který uživatele odpojí. Předpokládáme, že na to, co už je na lince, přijde odpověď ještě předtím.

why-not-permitted_amps = { $Publisher } nemá k tématu oprávnění, a tak { $broker } zprávu { $message } zahodí.
why-channel-closed_amps = Zpráva { $message } je ještě ve starém spojení, když ho vytlačí nové přihlášení.
why-destroyed-transient_amps = Bez transakčního logu je zpráva { $message } jen v paměti, když se { $broker } zastaví.
why-resent-unconfirmed_amps = Ack pro zprávu { $message } nepřijde, a tak ji klient pošle ze svého úložiště znovu.
so-nacked_amps =
    { $handler ->
        [failed-write] Chybový ack dostane FailedWriteHandler, takže { $publisher } o selhání ví.
       *[last-chance] Chybový ack dostane LastChanceMessageHandler, takže { $publisher } o selhání ví.
    }
so-refused_amps =
    { $handler ->
        [failed-write] Chybový ack dostane FailedWriteHandler, takže { $publisher } o selhání ví.
       *[last-chance] Chybový ack dostane LastChanceMessageHandler, takže { $publisher } o selhání ví.
    }
so-failure-unheard_amps =
    { $handler ->
        [none] Chybový ack přijde, ale chybí handler, který by ho převzal.
       *[other] Starší FAQ ukazuje selhání jen v acku typu completed a jen v handleru poslední šance. Předpokládáme, že to platí pro všechny klienty před verzí 5.
    }
so-no-outbox_amps = { $Publisher } spadne s jedinou kopií v paměti a pád nikomu nic neoznámí.
so-confirmed-anyway_amps = Její chybový ack se ztratí se spojením a pak ji pokryje ack přihlášení (to je předpoklad: dokumentace o tom mlčí).
so-error-unattributed_amps = Klient o ack nežádá, a tak žádný nepřijde, ani při selhání.
so-no-answer-asked_amps = Klient o ack nežádá, a tak žádný nepřijde, ani při selhání.
so-answer-never-came_amps = Prostý klient si kopii nenechává a vyžádaný ack nikdy nepřijde.
