### Czech, model-translated from locales/en/import.ftl.

import-heading = Import konfigurace RabbitMQ
import-close = Zavřít
import-how = Spusťte `rabbitmqctl export_definitions FILE`, nebo na stránce správy použijte Export definitions. Pak soubor vyberte, nebo ho sem přetáhněte.
import-file = Vybrat soubor
import-privacy = Soubor zůstane v tomto prohlížeči. Uživatelé a hashe hesel z něj se nedostanou do žádného scénáře ani odkazu.
import-vhost = Virtuální host
import-exchange = Exchange
import-default-exchange = (výchozí exchange)
import-key = Směrovací klíč
import-open = Otevřít v laboratoři
import-failure = Nelze importovat: { $cause }.
import-summary =
    { $count ->
        [one] Z této trasy vznikne scénář, který má { $count } frontu: { $names }.
        [few] Z této trasy vznikne scénář, který má { $count } fronty: { $names }.
       *[other] Z této trasy vznikne scénář, který má { $count } front: { $names }.
    }
import-summary-none = Tato trasa nevede do žádné fronty.

import-title = Publikace { $key } do exchange { $exchange }
import-title-default = Publikace { $key } do výchozí exchange
import-about-one-key = Importována byla jen cesta tohoto směrovacího klíče. Pro jiný klíč importujte znovu.
import-origin = Z exportu definic RabbitMQ: jen to, kam tato exchange dosáhne.
import-chosen = { $option } (vybráno za vás; další možnosti: { $others })
import-assumed = Export o klientech nic neříká. Producent má bezpečná nastavení laboratoře. Každá fronta, do které publikuje, má jednoho konzumenta, který zprávu při selhání odmítne, ať se vrátí kolikrát chce. Ostatní fronty konzumenta nemají.
import-some-names =
    { $more ->
        [one] { $names } a { $more } další
        [few] { $names } a { $more } další
       *[other] { $names } a { $more } dalších
    }

import-warnings = Věnujte pozornost
import-no-queue = { $names }: tento klíč nevede do žádné fronty
import-stand-in = { $names }: náhradní fronta, do které nic nevede, protože scénář nějakou frontu potřebuje
import-dead-letter-exchange-missing = { $names }: dead-letter exchange { $exchange } v exportu není
import-dead-letters-lost = { $names }: mrtvé zprávy nedorazí přes exchange { $exchange } s klíčem { $key } do žádné fronty
import-dead-letters-lost-default = { $names }: mrtvé zprávy nedorazí přes výchozí exchange s klíčem { $key } do žádné fronty
import-alternate-missing = { $names }: náhradní exchange { $exchange } nikam nevede
import-type-inferred = { $names }: export obsahuje jen její vazby, protože `rabbitmqctl` interní exchange vynechává; podle nich se předpokládá typ { $kind }. Export ze stránky správy obsahuje skutečný typ
import-delayed-returns = { $names }: plugin pro zpožděné zprávy vrátí každou zprávu s příznakem mandatory, která má zpoždění, a přesto ji doručí; laboratoř takové vrácení neukazuje
import-policy-unfit = { $names }: politika { $policy } se nepoužije, protože tento typ fronty nemá { $key }
import-policy-tie = { $names }: politiky { $first } a { $second } mají stejnou prioritu, takže může platit kterákoli; zde se použije { $first }
import-argument-ignored = { $names }: RabbitMQ argument { $key } ignoruje
import-argument-not-a-number = { $names }: RabbitMQ 4.2 ignoruje { $key }, protože { $value } není celé číslo
import-timeout-not-a-number = { $names }: RabbitMQ 4.2 neuplatní žádný timeout konzumenta, protože `x-consumer-timeout` je { $value }, a ne celé číslo
import-type-ignored = { $names }: RabbitMQ při načítání definic ignoruje `type` fronty a tuto vytvoří jako { $kind }; typ určuje argument `x-queue-type`
import-default-type-ignored = { $names }: RabbitMQ čte `default_queue_type` virtuálního hostu jen z jeho `metadata`, takže tato fronta je typu { $kind }
import-at-least-once-idle = { $names }: at-least-once nemá bez fronty typu quorum a reject-publish žádný účinek
import-quorum-drops-head = { $names }: fronta typu quorum nezná reject-publish-dlx a místo toho zahazuje nejstarší zprávu
import-no-default-limit = { $names }: bez limitu doručení, protože export je z verze před RabbitMQ 4.0; přechod na novější verzi přinese výchozí limit
import-quorum-from-4-3 = { $names }: laboratoř simuluje RabbitMQ 4.2; od verze 4.3 se do limitu doručení nepočítá nack ani timeout konzumenta a timeout konzumentovi zruší odběr
import-classic-from-4-3 = { $names }: bez timeoutu konzumenta, protože fronta typu classic ho od RabbitMQ 4.3 nemá
import-omissions = Nemodeluje se
import-omit-key = { $names }: { $key }
import-omit-large-limit = { $names }: { $key } nad { $max }, čehož žádný běh nedosáhne
import-omit-pattern = { $names }: politika { $policy }, jejíž vzor zde nelze přečíst
import-omit-queue-type = { $names }: typ { $kind }; zastupuje ho obyčejná fronta typu quorum
import-omit-auto-delete = { $names }: auto-delete
import-omit-transient-exchange = { $names }: že tato exchange není trvalá nebo má auto-delete
import-omit-delay = { $names }: zpoždění
import-omit-dangling = { $names }: vazby na fronty, které v exportu nejsou
import-omit-headers = { $names }: kam tato exchange posílá zprávy s hlavičkami; zprávy laboratoře žádné nemají a projdou jen vazbami, které žádné nevyžadují
import-omit-routing = { $names }: kam tato exchange posílá zprávy, protože je typu { $kind }; zde v ní končí
import-omit-start-type = { $names }: publikace do této exchange, protože je typu { $kind }
import-omit-start-unlisted = { $names }: publikace do této exchange, protože ji export vynechává, jak to dělá s interní exchange
import-omit-parameters = { $names }: parametry { $component }
import-policies = Použité politiky
import-policy = { $names }: politika { $policy }

import-too-large = soubor překračuje limit velikosti { $bytes } B
import-markdown = toto je blok kódu v Markdownu; ponechte jen řádky mezi zpětnými apostrofy
import-not-an-object = toto není export definic, ten je objektem JSON; vytvoříte ho příkazem `rabbitmqctl export_definitions FILE`
import-not-an-export = toto není export definic: { $error }
import-not-json = toto není JSON: { $error }
import-empty = tento soubor nedefinuje žádnou frontu ani exchange; export vytvoříte příkazem `rabbitmqctl export_definitions FILE`
import-bad-operator-policy = operátorská politika { $policy }: { $error }
import-too-many-queues = virtuální host { $vhost } překračuje limit počtu front ({ $max })
import-too-wide = tato trasa překračuje limit počtu front, exchange nebo vazeb ({ $max }); zvolte užší klíč
import-no-vhost = virtuální host { $wanted } neexistuje; nejbližší je { $nearest } z těchto: { $names }
import-no-exchange = ve virtuálním hostu { $vhost } není exchange s názvem { $wanted }; nejbližší je { $nearest } z těchto: { $names }
import-exchange-internal = exchange { $exchange } nelze simulovat: je interní, takže RabbitMQ producenty zamítá s kódem 403
import-exchange-unlisted = exchange { $exchange } nelze simulovat: export ji vynechává, jak to dělá s interní exchange
import-exchange-type = exchange { $exchange } nelze simulovat: je typu { $kind }
import-not-text = fronta { $queue }: { $key } musí být text, ne { $value }
import-not-a-count = fronta { $queue }: { $key } musí být celé číslo od 0, ne { $value }
import-not-a-flag = fronta { $queue }: { $key } musí být true nebo false, ne { $value }
import-not-a-strategy = fronta { $queue }: { $key } musí být at-most-once nebo at-least-once, ne { $value }
import-not-an-overflow = fronta { $queue }: { $key } musí být drop-head, reject-publish nebo reject-publish-dlx, ne { $value }
import-misspelt-type = fronta { $queue }: RabbitMQ nemá typ fronty { $kind }; nejbližší je { $nearest }
import-no-scenario = z této trasy scénář nevznikne: { $cause }
