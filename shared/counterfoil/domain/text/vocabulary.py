"""The word lists of text analysis. A change to the irregular forms or the names needs a new `ANALYSIS_VERSION`."""

from typing import NamedTuple

ENGLISH_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being between both but by can could d
    did didn do does doesn doing don during each for from had has have having he her here hers herself him himself his
    how i if in into is isn it its itself just ll m me might more most my myself no nor not of off on once only or other
    our out over re s same shall she should so some such t than that the their theirs them themselves then there these
    they this those through to too under until up ve very was wasn we were what when where which while who whom whose
    why will with would you your yours yourself"""


class StopWords(NamedTuple):
    """Another language's stop words. Negations are not among them."""

    sure: str
    ambiguous: str
    """Their stems are also English words or names, as "die" and "LA" are. They stop only in a query in the language."""


OTHER_STOP_WORDS = {
    "German": StopWords(
        """aber auch auf bei bist dass dein deine diese diesem diesen dieser dieses einem einen einer habe haben hatte
        ich ihm ihn ihr ihre ihrem ihren kann mein meine meinem meinen meiner sein seine seinem seinen seiner sich sie
        sind und unser unsere unserem unseren wann warum welche welchem welchen welcher welches wer werden wie wieso wir
        wird wo woher wohin wurde zu zum zur""",
        """als aus bin das dem den der des die du ein eine eines er es für hat im ist man mich mir mit oder um uns vom
        von war""",
    ),
    "Spanish": StopWords(
        """cuál cuáles cuándo cuánta cuántas cuánto cuántos dónde ellos esta estas está están esto estos estoy fue
        nosotros nuestra nuestro pero por porque qué quién quiénes tengo tienen""",
        """al con cómo de del el en era es ese este ha hay la las le lo los mi mis para se son su sus tiene tu un una
        unas unos usted y yo""",
    ),
    "French": StopWords(
        """avec avez cette combien étaient était êtes je leur leurs nous pourquoi qu quand que quel quels qui quoi sont
        une votre vous""",
        """au aux avons ce ces comment de des du elle en est et il ils j l la le les ma mes mon notre ont où par pour
        quelle quelles sa se ses son suis sur tu un y""",
    ),
    "Portuguese": StopWords(
        """eles essa está estão estou isso isto meu meus minha minhas nossa nosso onde pela pelo por qual quando quanto
        quantos que quem seu seus tenho você""",
        "ao aos com como da das de dos e ela ele em esse eu foi na nas nos o os para quais são se sua tem um uma",
    ),
    "Italian": StopWords(
        """abbiamo anche dello gli miei nello nostra nostro qual quale quali quando quanti quanto quella quello questa
        questo siamo sono sul sulla suo tuo""",
        """agli al alla che chi come con cosa da degli dei del della delle di dove e ha hanno ho il l la le lo mi mio
        nel nell per perché si su sua un una uno""",
    ),
}

_IRREGULAR = """
    become:became begin:began,begun bleed:bled blow:blew,blown break:broke,broken bring:brought build:built burn:burnt
    buy:bought catch:caught choose:chose,chosen come:came deal:dealt dig:dug draw:drawn dream:dreamt drink:drank
    drive:drove,driven eat:ate,eaten fall:fell,fallen feel:felt fight:fought flee:fled fly:flew,flown
    forbid:forbade,forbidden forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen get:got,gotten
    give:gave,given go:goes,went,gone grow:grew,grown hear:heard hide:hid,hidden hold:held keep:kept know:knew,known
    learn:learnt lend:lent lose:lost make:made mean:meant meet:met overwrite:overwrote,overwritten pay:paid
    rebuild:rebuilt rewrite:rewrote,rewritten ride:rode,ridden rise:risen run:ran say:said see:seen seek:sought
    sell:sold send:sent shake:shook,shaken show:shown sing:sang sink:sank,sunk sleep:slept speak:spoke,spoken
    spend:spent stand:stood steal:stole,stolen sweep:swept swim:swam,swum take:took,taken teach:taught tear:tore,torn
    tell:told think:thought,thoughts throw:threw,thrown understand:understood wake:woke,woken wear:wore,worn win:won
    withdraw:withdrew,withdrawn write:wrote,written
    calf:calves child:children criterion:criteria foot:feet goose:geese grandchild:grandchildren half:halves
    index:indices knife:knives loaf:loaves man:men matrix:matrices mouse:mice scarf:scarves shelf:shelves thief:thieves
    tooth:teeth wife:wives wolf:wolves woman:women"""
BASE_FORMS = {
    form: base for base, forms in (each.split(":") for each in _IRREGULAR.split()) for form in forms.split(",")
}
"""English forms that a stemmer misses. Those that are often another word (left, saw, found, rose, Drew) are omitted."""

_ONE_WORD_NAMES = """
    actionscript applescript coffeescript deepmind doordash ebay facetime fedex github gitlab hubspot javascript
    linkedin macbook paypal playstation postscript powerpoint powershell sharepoint soundcloud tiktok typescript wechat
    whatsapp wordpress youtube"""
ONE_WORD_NAMES = frozenset(_ONE_WORD_NAMES.split())
"""Names in camel case whose parts would mislead: JavaScript is not about Java."""
