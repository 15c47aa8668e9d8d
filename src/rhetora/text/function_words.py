"""Common function words of English and of other languages written in the Latin script."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


ENGLISH = _words(
    """
    the and of that with this from have has had are were been not but they you it its his she their there
    which what when who would could should if or by be our your said says about because than then these
    those can into after before how why where them him some more means called wrote it's don't i'm
    """
)
"""Words that are rare in the other languages."""

SHARED = _words(
    """
    a an as at i in is to on no so do me my we he was will for am us all her also may one over under up go
    man men die war hat bin den come son pour car par era per non sin con ten pan mine met door want care
    este sale came made most must just
    """
)
"""English words that other languages have too, and which therefore count for none."""

UNFINISHED = _words(
    """
    a an the of to and or but in on at by for with from as that which is are was were be has have had than
    into its his her their our my your because if when while
    """
)
"""Words that end no heading."""

SENTENCE_OPENERS = _words(
    """
    the a an this these that there it we i you he she they in on at if when for to as our most many some
    """
)
"""Words that, with a capital, start a sentence and are no part of a name."""

_OTHERS = {
    "German": """
        der das und ist nicht ein eine einen einem einer im zu zum zur mit von auf für dem des sich auch es
        ich sie wir er aber weil dass daß wenn oder über nach bei aus wird werden sind haben habe wie noch
        nur sehr kein keine ihr mein wurde als um vor diese schon heute nichts
        """,
    "French": """
        le la les de des du un une et est que qui dans pas ne en au aux avec sur ce cette il elle ils nous
        vous je tu sont être été mais ou où parce plus très se sa ses leur à ont était comme suis c'est
        qu'il j'ai n'est d'un d'une tout mon
        """,
    "Spanish": """
        el la los las de del un una y es que en por para se su sus al lo como más pero porque muy está están
        fue ha han yo él ella nos cuando también hay este esta todo ya le mi qué había
        """,
    "Portuguese": """
        o os de da dos das um uma e é que em na nos nas por para com não se seu sua ao como mais mas porque
        muito está foi são tem eu ele ela nós você quando também há isso esta pelo pela já à
        """,
    "Italian": """
        il lo la gli le di del della dei delle un una e è che nel nella si suo sua al alla più ma perché
        molto sono ha hanno io lui lei noi quando anche questo questa da dal ci sul stato mi
        """,
    "Dutch": """
        de het een en van dat niet op te zijn voor aan er maar ook als bij naar om omdat ik je hij zij wij
        ze heeft hebben wordt werd deze dit uit nog geen wel dan veel
        """,
    "Swedish": """
        och att det som en ett är av på för med inte har de till om jag han hon vi var från eller när kan
        ska sig så också eftersom mycket
        """,
    "Danish or Norwegian": """
        og det som en et er af av på med ikke har de til om jeg han hun vi var fra eller når kan skal sig
        seg så også fordi meget å blev ble
        """,
    "Finnish": """
        ja ei se että oli hän mutta kun niin myös ovat joka tai kuin koska tämä minä ole sen jos vain hyvin
        mukaan kanssa nyt sitä olla jo
        """,
    "Polish": """
        w z na się nie że jest jak ale po co od za przez dla są był była było czy tak ten tym oraz który
        która które ponieważ bardzo tylko już jego może o tego
        """,
    "Czech or Slovak": """
        v se sa na je že s z o ale jako ako pro pre jsou sú byl bol byla jsem som který ktorý která které
        protože nebo alebo také jak po od za už jeho není velmi když
        """,
    "Croatian, Bosnian or Serbian": """
        je u se na da su za od koji koja koje ali kao što nije bio bila sam iz ili jer će ga samo kako vrlo
        biti
        """,
    "Romanian": """
        și şi în de la cu un o pe că nu din pentru se sunt fost mai dar sau ca să lui foarte când al
        """,
    "Hungarian": """
        az és hogy nem egy meg volt de csak már mint vagy mert ez azt nagyon még kell ha van el szerint
        """,
    "Lithuanian": """
        ir kad yra su į iš bet tai kaip ar buvo aš jis ji mes jūs nes labai apie savo tik kai kas ne taip
        jie ką
        """,
    "Turkish": """
        ve bir bu da de için ile çok ama daha gibi olarak olan ne ben o mi değil var yok çünkü kadar sonra
        her en ki şey ise diye
        """,
    "Indonesian or Malay": """
        yang dan di ke dari ini itu dengan untuk tidak pada adalah akan saya kami mereka dalam juga karena
        kerana tetapi atau sudah ada oleh sangat
        """,
    "Tagalog": """
        ang ng mga sa na ay ko siya ako hindi ito para kung dahil pero niya nila kami ni si naman
        """,
    "Vietnamese": """
        và của là có không được trong cho một những các người này với đã để tôi khi nhưng vì rất ở
        """,
    "Swahili": """
        na ya wa kwa ni za katika la kuwa hiyo lakini kama cha sana hii yake kwamba sababu huo
        """,
    "Latin": """
        et est ad cum quod ut sed qui quae sunt esse enim ab ex atque nec autem etiam quam hoc eius inter
        """,
}
OTHERS = {language: _words(words) - SHARED - ENGLISH for language, words in _OTHERS.items()}
