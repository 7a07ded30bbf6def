### Czech, model-translated from locales/en/route.ftl.

route-never-arrived = Zpráva { $message } k brokeru nikdy nedorazila.
route-not-arrived = Zpráva { $message } k brokeru zatím nedorazila.
route-taken = Zpráva { $message } šla po plných šipkách.
route-taken-unselected = Zpráva { $message } šla po plných šipkách. Jinou zprávu vyberete v bilanci.

route-way-taken = (použito)
route-way-not-taken = (nepoužito)
route-queue = fronta
route-as-above = jako výše:

route-published = publikace s klíčem { $key }
route-published-empty = publikace s prázdným klíčem
route-bound = vazba s klíčem { $key }
route-bound-empty = vazba s prázdným klíčem
route-any-key = jakýkoli klíč
route-any-headers = jakékoli hlavičky
route-by-name = podle názvu
route-alternate = když neodpovídá žádná vazba
route-republished = znovu publikuje konzument
route-expiry = při vypršení
route-expiry-key = při vypršení, s klíčem { $key }
route-expiry-empty = při vypršení, s prázdným klíčem
route-dead-letters = mrtvé zprávy
route-dead-letters-key = mrtvé zprávy, s klíčem { $key }
route-dead-letters-empty = mrtvé zprávy, s prázdným klíčem

route-more =
    { $count ->
        [one] { $count } další cesta
        [few] { $count } další cesty
       *[other] { $count } dalších cest
    }
route-more-all-taken = všechny použity
route-more-taken =
    { $count ->
        [one] { $count } použita
        [few] { $count } použity
       *[other] { $count } použito
    }

route-exchange = exchange { $kind }
route-exchange-unbound = exchange { $kind } · bez vazeb
route-exchange-partial =
    { $count ->
        [one] exchange { $kind } · { $count } vazba neimportována
        [few] exchange { $kind } · { $count } vazby neimportovány
       *[other] exchange { $kind } · { $count } vazeb neimportováno
    }
route-exchange-missing = exchange neexistuje
route-default-exchange = výchozí exchange
route-default-found = klíč je názvem fronty
route-default-not-found = žádná fronta se nejmenuje { $key }
route-default-as-alternate = nenajde frontu

route-consumers =
    { $count ->
        [one] { $count } konzument
        [few] { $count } konzumenti
       *[other] { $count } konzumentů
    }
route-no-consumer = bez konzumenta
route-wait-queue = čekací fronta
route-dead-queue = dead/
route-limit = limit { $count }
route-ttl = TTL { $time }

route-mark-delivering = ● u konzumenta
route-mark-unroutable = ✕ nedorazila do žádné fronty
route-mark-unbound = ✕ nedorazila do žádné fronty: chyběla vazba nebo fronta
route-mark-no-exchange = ✕ exchange chyběla (404)
route-mark-not-permitted = ✕ bez oprávnění (403)
route-mark-channel-closed = ✕ její kanál byl zavřený
route-mark-not-taken = ✕ broker ji nepřijal
route-mark-cycle = ✕ mrtvá zpráva zahozena: cyklus
route-mark-dead-end = ✕ mrtvou zprávu nevzala žádná fronta
route-mark-redriven = → obnovena
route-mark-held = ! zadržena: mrtvou zprávu nebere žádná fronta
route-mark-kept = † zůstává zde
route-mark-waiting = ● čeká zde
route-mark-rejected = → odmítnuta
route-mark-expired = → vypršela
route-mark-pushed-out = → vytlačena limitem délky
route-mark-refused-onward = → zamítnuta: fronta byla plná
route-mark-past-limit = → přes limit doručení
route-mark-acked = ✓ ack
route-mark-republished = → selhání, nová publikace a ack
route-mark-dead-lettered = → odložena jako mrtvá
route-mark-refused = ! zamítnuta: fronta byla plná
route-mark-rejected-destroyed = ✕ odmítnuta a zničena
route-mark-expired-destroyed = ✕ vypršela a byla zničena
route-mark-dropped = ✕ zahozena kvůli limitu délky
route-mark-limit-destroyed = ✕ zničena na limitu doručení
route-mark-purged = ✕ vymazána
route-mark-broker-stopped = ✕ zmizela při zastavení brokeru
route-mark-destroyed = ✕ zničena
