### Czech, model-translated from locales/en/front.ftl.

story-chapters = Kapitoly
story-won = Vyhráno:
story-all-well = Zatím se nic nepokazilo.
story-press = Stiskněte „{ $button }“.
story-switch-on = Zapněte „{ $switch }“.
story-next = Další kapitola
story-all-won = Vyhráli jste všechny kapitoly.
story-start-over = Začít znovu
story-waits = Nejdřív: { $control }

story-key-publish = publikace
    .help = odeslání brokeru
story-key-confirm = potvrzení
    .help = broker říká „mám ji“
story-key-ack = ack
    .help = „broker ji může smazat“
