### The label under each lab, and the samples that numbers follow.

language-note = Do češtiny přeložil jazykový model (model-translated).
language-number = 1 234 567,89
    .four-digits = 1 234
