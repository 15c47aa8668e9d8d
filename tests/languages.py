"""Three sentences in each language, written for these tests: a reason, a contrast and a plain statement."""

SENTENCES = {
    "cs": (
        "Trajekt zůstal v přístavu, protože v noci zesílil vítr.",
        "Většina cestujících čekala, ale někteří se vydali po pobřežní silnici.",
        "Večer se moře uklidnilo.",
    ),
    "de": (
        "Die Fähre blieb im Hafen, weil der Wind in der Nacht stärker wurde.",
        "Die meisten Fahrgäste warteten, aber einige nahmen die Küstenstraße.",
        "Am Abend beruhigte sich das Meer.",
    ),
    "en": (
        "The ferry stayed in port because the wind rose overnight.",
        "Most passengers waited, but some took the coast road.",
        "In the evening the sea grew calm.",
    ),
    "es": (
        "El barco se quedó en el puerto porque el viento aumentó durante la noche.",
        "La mayoría de los pasajeros esperó, pero algunos tomaron la carretera de la costa.",
        "Por la tarde el mar se calmó.",
    ),
    "eu": (
        "Ontzia portuan geratu zen, gauean haizea indartu zelako.",
        "Bidaiari gehienek itxaron zuten, baina batzuek kostaldeko errepidea hartu zuten.",
        "Arratsaldean itsasoa baretu zen.",
    ),
    "fa": (
        "کشتی در بندر ماند، زیرا باد در طول شب شدیدتر شد.",
        "بیشتر مسافران منتظر ماندند، اما برخی از جاده ساحلی رفتند.",
        "هنگام غروب دریا آرام شد.",
    ),
    "fr": (
        "Le bateau est resté au port parce que le vent a forci pendant la nuit.",
        "La plupart des passagers ont attendu, mais certains ont pris la route côtière.",
        "Le soir, la mer s'est calmée.",
    ),
    "it": (
        "Il traghetto è rimasto in porto perché il vento è aumentato durante la notte.",
        "Molti passeggeri hanno aspettato, ma alcuni hanno preso la strada costiera.",
        "La sera il mare si è calmato.",
    ),
    "nl": (
        "De veerboot bleef in de haven, omdat de wind in de nacht was toegenomen.",
        "De meeste reizigers wachtten, maar sommigen namen de kustweg.",
        "In de avond werd de zee rustig.",
    ),
    "pt": (
        "O barco ficou no porto porque o vento aumentou durante a noite.",
        "A maioria dos passageiros esperou, mas alguns seguiram pela estrada da costa.",
        "À tarde o mar acalmou.",
    ),
    "ru": (
        "Паром остался в порту, потому что ночью усилился ветер.",
        "Большинство пассажиров ждали, но некоторые поехали по прибрежной дороге.",
        "К вечеру море успокоилось.",
    ),
    "th": (
        "เรือข้ามฟากจอดอยู่ที่ท่า เพราะลมแรงขึ้นตลอดทั้งคืน",
        "ผู้โดยสารส่วนใหญ่รออยู่ แต่บางคนเดินทางไปตามถนนเลียบชายฝั่ง",
        "ตอนเย็นทะเลก็สงบลง",
    ),
    "tr": (
        "Feribot limanda kaldı, çünkü gece rüzgâr şiddetlendi.",
        "Yolcuların çoğu bekledi, ama bazıları sahil yolundan gitti.",
        "Akşam deniz sakinleşti.",
    ),
    "zh": (
        "渡轮留在了港口，因为夜里风变大了。",
        "大多数乘客都在等待，但是有些人改走了沿海公路。",
        "傍晚海面平静了下来。",
    ),
}
TEXTS = {language: ("" if language == "zh" else " ").join(own) for language, own in SENTENCES.items()}
