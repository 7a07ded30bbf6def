### Czech, model-translated from locales/en/language.ftl.

language-note = Do češtiny přeložil jazykový model (model-translated).
language-number = 1 234 567,89
    .four-digits = 1 234
language-unknown = Pro jazyk „{ $language }“ nebyl nalezen katalog, proto je text anglicky.
language-mistakes =
    { $others ->
        [0] { $file }, řádek { $line }: { $id }: { $cause }.
        [one] { $file }, řádek { $line }: { $id }: { $cause }. `acklab language check` vypíše tuto chybu a { $others } další.
        [few] { $file }, řádek { $line }: { $id }: { $cause }. `acklab language check` vypíše tuto chybu a { $others } další.
       *[other] { $file }, řádek { $line }: { $id }: { $cause }. `acklab language check` vypíše tuto chybu a { $others } dalších.
    }

host-needs-scripts = Tato laboratoř potřebuje JavaScript.
host-fetch-failed = Soubor { $file } se nepodařilo načíst: { $cause }
host-answered = server odpověděl { $status }
host-too-large = Soubor { $file } překračuje limit velikosti { $bytes } B.
host-current-line = Aktuální řádek:

column-message = zpráva
column-believed = domněnka
column-fate = osud
column-worked = zpracování
column-deliveries = doručení
column-why = proč
