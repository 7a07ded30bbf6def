### Czech, model-translated from locales/en/errors.ftl.

error-of-setting = { $setting } { $cause }
error-of-key = `{ $key }` { $cause }
error-of-items = každá položka `{ $key }` { $cause }
error-must-be = musí být { $accepts }
error-must-be-not = musí být { $accepts }, ne `{ $typed }`
error-accepts-flag = true nebo false
error-accepts-choice = jedna z hodnot { $words }
error-accepts-count = celé číslo od { $min } do { $max }
error-accepts-time = čas s jednotkou, například "20ms" nebo "1m", nejvýše 30 dní
error-accepts-positive-time = čas s jednotkou, například "20ms" nebo "1m", větší než nula a nejvýše 30 dní
error-accepts-text = text v uvozovkách
error-accepts-list = seznam textů, například ["a", "b"]
error-accepts-table = tabulka se záhlavím [{ $key }]
error-accepts-tables = řada tabulek, každá se záhlavím [[{ $key }]]
error-accepts-word-too = { $accepts }, nebo "{ $word }"
error-language = `language` musí být kód jazyka, například "cs" nebo "pt-BR", ne `{ $typed }`

error-link-too-large = Tento odkaz nelze přečíst: překračuje limit velikosti { $bytes } B.
error-link-foreign = Tento odkaz nelze přečíst: takové odkazy tato verze acklabu nevytváří.
error-link-changed = Tento odkaz nelze přečíst: byl zkrácen nebo změněn.

error-at-line = řádek { $line }: { $cause }
error-too-large = scénář překračuje limit velikosti { $bytes } B
error-not-toml = toto není TOML: { $cause }{ $hint }
error-hint-quotes = ; uvozovky musejí být rovné
error-hint-space = ; na řádku je nezlomitelná mezera
error-hint-line-ends = ; řádky musejí končit LF nebo CRLF
error-is-json = toto je JSON, ale scénář je TOML; export definic RabbitMQ předejte příkazu `acklab import`, nebo jeho soubor přetáhněte do laboratoře
error-is-html = toto je HTML; ponechte jen scénář bez okolních značek
error-is-markdown = toto je Markdown; ponechte jen řádky uvnitř jednoho bloku kódu, bez jeho ohraničení
error-write-as = zapište to jako `{ $key } = { $value }`
error-unknown-key = neznámý klíč `{ $typed }`; nejbližší je `{ $nearest }`
error-unknown-key-and = { $cause } a { $home }
error-is-written = `{ $key }` se zapisuje jako { $header }
error-belongs-at-top = `{ $key }` patří na začátek, před všechny tabulky
error-belongs-under = `{ $key }` patří pod { $header }
error-two-spellings = klíč `{ $key }` je uveden dvakrát, pokaždé jinak zapsaný
error-broker-lacks = broker `{ $kind }` nemá `{ $key }`
error-table-needs = tato tabulka potřebuje `{ $key }`
error-limit-tables = limit počtu tabulek [[{ $key }]] je { $limit }

error-no-setting = nastavení `{ $typed }` neexistuje; nejbližší je `{ $nearest }`
error-no-change = `{ $typed }` musí mít tvar jako "consumer.ack=never"
error-no-table = `{ $typed }` odkazuje na tabulku, která není deklarována
error-set-up-lacks = tato konfigurace nemá `{ $key }`
error-no-key = klíč `{ $typed }` neexistuje; nejbližší je `{ $nearest }`

error-limit = limit { $what } je { $limit }
error-limit-name = počtu bajtů v názvu nebo klíči
error-limit-lines = součinu počtu zpráv a front
error-limit-all-steps = součinu počtu zpráv a kroků
error-limit-consumers = celkového počtu konzumentů
error-limit-actions = počtu akcí
error-limit-changes = počtu změn
error-limit-services = počtu služeb
error-limit-apis = počtu API
error-limit-messages = počtu zpráv
error-limit-steps = počtu kroků

error-undeclared = `{ $key }` uvádí název `{ $typed }`, který není deklarován
error-undeclared-nearest = `{ $key }` uvádí název `{ $typed }`, který není deklarován; nejbližší je `{ $nearest }`
error-always-durable = fronta typu quorum je vždy trvalá; změňte ji na typ classic
error-empty-name = `name` nesmí být prázdné
error-declared-twice = tento název je deklarován dvakrát
error-of-work-queue = tento klíč popisuje jedinou pracovní frontu; nastavte ho v každé tabulce [[queue]]
error-overflow = reject-publish-dlx má jen RabbitMQ
error-default-exchange = chcete-li použít výchozí exchange, uveďte fronty jako tabulky [[queue]]
error-exchange-alone = [[exchange]] potřebuje alespoň jednu [[queue]]
error-classic-limit = fronta typu classic nemá limit doručení
error-contradicts = toto je v rozporu s `dead-letter-exchange`
error-needs-exchange = toto vyžaduje `dead-letter-exchange`
error-binding-end = uveďte buď `queue`, nebo `to-exchange`
error-default-stays = výchozí exchange nelze smazat ani zrušit její vazby
error-when-or-at = uveďte `when`, nebo `at`, ne obojí
error-occurrence = `occurrence` potřebuje okamžik: uveďte `when` nebo `message`
error-few-consumers = tolik konzumentů není
error-takes-queue = frontu přijímá jen `unbind`
error-takes-mends = `mends` přijímá jen `fix`
error-takes-for = tato akce `for` nepřijímá; poruchu, která sama nepomine, ukončí `fix`
error-expect-api = u API lze očekávat jen `worked`
error-lane-broker = v `lanes` musí být broker
error-lane-database = databáze potřebuje i dráhu konzumenta
error-no-message = zpráva { $number } neexistuje: běh jich má { $count }
error-no-routing = broker `{ $kind }` nemá směrování, a tedy ani `{ $verb }`

error-own-queue = každá [[service]] má vlastní frontu, takže [[queue]] vynechte
error-api-alone = [[api]] potřebuje [[service]], která ho volá
error-queue-taken = frontu s tímto názvem má jiná služba
error-no-ack-step = ve `steps` chybí "ack": přidejte ho, nebo nastavte `ack = "never"`
error-takes-api = API přijímají jen `lose-reply`, `outage` a okamžik `called`
error-needs-api = `lose-reply` potřebuje [[api]]
error-step-twice = krok `{ $step }` je uveden dvakrát
error-cycle = služby tvoří cyklus, takže by zpráva obíhala donekonečna: { $way } → { $name }
error-two-inputs = služba `{ $name }` by za každou publikovanou zprávu dostala dvě, `{ $one }` a `{ $other }`: služba odebírá jednu, proto zužte její `on`, nebo pro druhou přidejte další službu
error-no-step = `{ $typed }` není krok: krok je "call API", "write", "publish KEY" nebo "ack"
