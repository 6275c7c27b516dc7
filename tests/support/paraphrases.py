"""Eight facts in each of four languages, each with a question in other words. Model-labelled."""

PARAPHRASES = {
    "en": {
        "I am allergic to peanuts.": "Which food makes me ill?",
        "My sister works as a doctor in a clinic.": "Who in the family has a medical job?",
        "The car has to go to the garage on Monday.": "When does the vehicle get repaired?",
        "We have a little dog called Bruno.": "Which pet lives with us?",
        "In summer we fly to Greece.": "Where is the next holiday?",
        "The rent is 900 euros a month.": "How much does the flat cost?",
        "I have played the piano for ten years.": "Which musical instrument do I know?",
        "I go jogging in the park every morning.": "What sport do I do?",
    },
    "de": {
        "Ich bin allergisch gegen Erdnüsse.": "Welches Essen vertrage ich nicht?",
        "Meine Schwester arbeitet als Ärztin in einer Klinik.": "Wer aus der Familie hat einen medizinischen Beruf?",
        "Das Auto muss am Montag in die Werkstatt.": "Wann wird der Wagen repariert?",
        "Wir haben einen kleinen Hund namens Bruno.": "Welches Haustier lebt bei uns?",
        "Im Sommer fliegen wir nach Griechenland.": "Wohin geht der nächste Urlaub?",
        "Die Miete beträgt 900 Euro im Monat.": "Wie viel kostet unsere Wohnung?",
        "Ich spiele seit zehn Jahren Klavier.": "Welches Musikinstrument beherrsche ich?",
        "Jeden Morgen gehe ich im Park joggen.": "Welchen Sport treibe ich?",
    },
    "es": {
        "Soy alérgico a los cacahuetes.": "¿Qué comida me sienta mal?",
        "Mi hermana trabaja como doctora en una clínica.": "¿Quién de la familia se dedica a la medicina?",
        "El coche tiene que ir al taller el lunes.": "¿Cuándo reparan mi vehículo?",
        "Tenemos un perro pequeño que se llama Bruno.": "¿Qué mascota vive con nosotros?",
        "En verano volamos a Grecia.": "¿Dónde serán las próximas vacaciones?",
        "El alquiler es de 900 euros al mes.": "¿Cuánto cuesta nuestro piso?",
        "Toco el piano desde hace diez años.": "¿Qué instrumento musical domino?",
        "Cada mañana salgo a correr por el parque.": "¿Qué deporte practico?",
    },
    "ja": {
        "私はピーナッツアレルギーです。": "体に合わない食べ物は何？",
        "姉は病院で医者として働いています。": "家族で診療の仕事をしているのは誰？",
        "月曜日に車を整備工場へ持っていきます。": "マイカーの修理はいつ？",
        "ブルーノという小さな犬がいます。": "どんなペットを飼っている？",
        "夏にギリシャへ飛びます。": "次の休暇の旅行先はどこ？",
        "家賃は毎月九万円です。": "アパートの費用はいくら？",
        "十年間ピアノを弾いています。": "演奏できる楽器は何？",
        "毎朝公園でジョギングをします。": "どんな運動が習慣？",
    },
}
