### Czech, model-translated from locales/en/teaching.ftl.

key-view-present = Prezentovat
    .help = Má tlačítko Prezentovat.
key-view-hand-in = Odevzdat
    .help = Má tlačítko Odevzdat, pokud obsahuje průvodce.
key-view-student-copy = Studentská kopie
    .help = Její otázky a úkoly nemají odpovědi, takže laboratoř nic nehodnotí. Nastavuje to `acklab student-copy`.

lecture-present = Prezentovat
lecture-name = Prezentace
lecture-leave = Ukončit prezentaci
lecture-progress = Postup prezentací
lecture-keys = → nebo Page Down jde dál, ← nebo Page Up zpět a Esc prezentaci ukončí.
lecture-show-stage = Ukázat scénu
lecture-show-diagram = Ukázat diagram
lecture-why = Proč
lecture-try = Jedna z možností: { $changes }.
lecture-answer = Odpověď
lecture-vote = Nechte hlasovat zvednutím ruky. Kliknutím na odpověď přidáte hlas, nebo napište jejich počet.
lecture-votes = Hlasy pro { $letter }

homework-hand-in = Odevzdat
homework-your-name = Vaše jméno
homework-save = Uložit soubor
homework-needs-name = Nejdřív napište své jméno, aby vyučující věděl, čí práce to je.
homework-privacy = Soubor obsahuje vaše jméno, vaše odpovědi a nastavení a stisky tlačítek z vašich běhů. Z této stránky se nic neodesílá.
homework-saved = Soubor { $file } najdete mezi staženými; předejte ho vyučujícímu.
homework-no-download = Nic se nestáhlo? Zkopírujte text do souboru.
homework-someone-else = Je to práce někoho jiného, nebo bude tento prohlížeč používat někdo další?
homework-start-over = Smazat tyto odpovědi a běhy
homework-answered = Zodpovězené otázky: { $answered } z { $questions }.
homework-tried =
    { $runs ->
        [0] Zatím jste nevyzkoušeli žádný vlastní běh.
        [one] V souboru bude běh, který jste vyzkoušeli.
        [few] V souboru budou { $runs } běhy, které jste vyzkoušeli.
       *[other] V souboru bude { $runs } běhů, které jste vyzkoušeli.
    }
homework-earns = Bodový zisk: { $correct } z { $total }.
homework-unproven = Úkol „{ $goal }“ je odškrtnutý, ale nesplňuje ho žádný běh, který zde vznikl ovládacími prvky laboratoře. Před odevzdáním ho splňte znovu.
homework-not-marked-question = Tato kopie neříká, co je správně. Odevzdává se vaše poslední volba.
homework-not-marked-tasks = Tato kopie nic neodškrtává. Vaše běhy se uchovávají k odevzdání a úkol se počítá, pokud ho kterýkoli z nich splní.

homework-student-copy = Studentská kopie bez odpovědí a nápověd
homework-keep-original = Svůj soubor si ponechte: potřebujete ho k hodnocení odevzdaných prací.
homework-copy-as-written = Studentská kopie vychází z původní laboratoře, bez vašich změn nastavení a stisků tlačítek.
homework-download-original = Stáhnout váš soubor

homework-marking = Ohodnotit odevzdané práce
homework-choose = Přetáhněte sem soubory studentů nebo je vyberte, a k nim soubor vyučujícího, pokud to není právě otevřená laboratoř. Zůstanou v tomto počítači.
homework-choose-files = Vybrat soubory
homework-add-assignment = Přidejte soubor vyučujícího.
homework-at-work = Každý soubor se znovu přehrává…
homework-marked = Ohodnocené soubory: { $marked } z { $files }.
homework-download = Stáhnout CSV
homework-forget = Odebrat soubory
homework-marks = Hodnocení
homework-under-lab = Hodnoceno podle otevřené laboratoře.
homework-under-file = Hodnoceno podle souboru { $file }.
homework-name-column = Jméno
homework-correct-column = Správně
homework-question-column = Otázka { $number }
homework-task-column = Úkol { $number }
homework-score = { $correct } z { $total }
homework-more-rows = Další řádky, které jsou jen v CSV: { $rows }.

homework-needs-answers = Toto je studentská kopie, která nemá odpovědi, podle nichž by se hodnotilo.
homework-nothing-to-mark = Tento scénář nemá žádné otázky ani úkoly k hodnocení.
homework-not-a-hand-in = Toto není soubor uložený tlačítkem Odevzdat.
homework-too-large = Soubor překračuje limit velikosti { $bytes } B.
homework-beyond-total = Stránka načte najednou nejvýše { $bytes } B. Přidejte tento soubor znovu.
homework-too-many-runs = Soubor překračuje limit počtu běhů ({ $runs }).
homework-damaged = Soubor byl zkrácen nebo změněn, a to na řádku { $line }.
homework-other-version = Soubor má verzi { $version }, kterou tento acklab neumí přečíst.
homework-other-assignment = Patří k jinému zadání: „{ $title }“.
homework-other-wording = Patří k jinému zadání, nebo k tomuto s jinými otázkami či nastaveními.
homework-bad-answers = Soubor byl změněn: jeho odpovědi se k otázkám nehodí.
homework-bad-run = Jeden z jeho běhů nelze přečíst: { $cause }
homework-too-long = Některé jeho běhy byly na nové přehrání příliš dlouhé.
homework-out-of-reach = Některé jeho běhy byly vynechány, protože používají nastavení nebo tlačítko, které laboratoř nenabízí.
homework-same-name = V souboru { $file } je stejné jméno.
