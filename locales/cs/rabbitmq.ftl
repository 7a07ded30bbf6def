### Czech, model-translated from locales/en/rabbitmq.ftl.

broker-rabbitmq = RabbitMQ
    .provenance = Ověřeno proti záznamům z RabbitMQ 4.2.5.
status-broker_rabbitmq = RabbitMQ 4.2
event-stored_rabbitmq =
    .label = uložení { $message } na disk
    .sentence =
        { $count ->
            [one] { $Broker } má zprávu { $message } nasměrovanou a zapsanou na disku.
           *[other] { $Broker } má zprávy { $message } nasměrované a zapsané na disku.
        }
    .reason = Od této chvíle nese odpovědnost broker.
event-waits_rabbitmq =
    .label =
        { $count ->
            [one] { $message } čeká { $time }
           *[other] { $message } čekají { $time }
        }
    .sentence =
        { $count ->
            [one] Zpráva { $message } čeká { $time } ve frontě { $queue }.
           *[other] Zprávy { $message } čekají { $time } ve frontě { $queue }.
        }
    .reason = Po vypršení TTL putuje zpráva dál jako mrtvá. Ostatní zprávy pokračují.
why-not-permitted_rabbitmq = { $Publisher } nemá oprávnění publikovat, a tak { $broker } zprávu { $message } zahodí a zavře kanál s kódem 403.
so-error-unattributed_rabbitmq = Bez potvrzování { $publisher } nepozná, o které zprávy tím přichází.
