# How a name is given, spelled and put right in French. The English file explains each key.

openings: ["oui|ouais|d'accord|okay|ok|bon|ben|alors|donc|et|oh|bonjour|bonsoir|bien sur|tres bien|parfait|voila|merci"]
introductions:
  - "c'? ?est|ce sera|ca sera|je suis|moi|ici|juste"
  - "je m'? ?appelle|je me nomme|(mon |le |son |notre )?(nom( de famille)?|prenom)( est| c'? ?est)?"
  - "(mettez |mettez-le |reservez )?(au|sous le) nom( de)?|sous|notez"
  - "(ca|cela|il) s'? ?(ecrit|epelle)|j'epelle|je (vous )?l'epelle"
amendments: ['non|nan|pardon|plutot|en fait|attendez|mais|pour|mettez|presque', "j'ai dit|je (veux|voulais) dire", 'pas \S+',
             "c'est faux|(c'est|le nom est) mal (ecrit|orthographie)|il y a une (faute|erreur)"]
closings: ["s'? ?il (vous|te) plait|svp|merci( beaucoup)?|a l'appareil|je crois|voila", "c'est (mon|le) nom|en (deux|trois) mots",
           "comme (le |la |une? |l')?\\w+|comme ca se prononce"]
joins: ["(et )?(mon |le |son )?nom( de famille)?( est| c'est)?"]
first_joins: ["(et )?(mon |le |son )?prenom( est| c'est)?"]
connectives: ["(et |mais )?(ca|cela|qui|il) s'? ?(ecrit|epelle)", "c'? ?est|ecrit|donc|mais|soit|j'epelle|je (vous )?l'epelle"]
repairs: ['pardon|non|oups|attendez|plutot|ou plutot|enfin|desolee?|excusez[- ]moi', 'je (veux|voulais) dire|je me suis trompee?']
restarts: ['je (recommence|reprends|repete)|on recommence']
denials: ['(et )?(non )?pas|et non|au lieu de']
own_name: ["je suis|ici|je m'? ?appelle|(mon )?(nom( de famille)?|prenom)( est| c'? ?est)?"]
own_name_after: ["a l'appareil"]
before_a_name: ["pour|c'? ?est"]
first_part: [prenom]
last_part: [nom de famille]

titles: [m, mr, mme, mlle, monsieur, madame, mademoiselle, dr, docteur, docteure, maitre, pr, professeur, professeure]
suffixes: [fils, pere, jr, junior]
particles: [al, ben, da, de, del, des, di, dos, du, el, la, le, mac, mc, saint, sainte, st, ste, van, von]
prefixes: [mc]
abbreviations: {st: saint, ste: sainte, d: de, l: le}

first_names: [avril, aime, aimee, constant, juste, parfait, desire, virginie, charlotte, caroline]
last_names: [bon, parfait, juste, mai, mars, avril, janvier, petit, cher, bonjour, ben, moins]
unlikely: [a, "y", orthographe, date, heure, classe, "aujourd'hui", demain, hier, matin, midi, soir, minuit, personnes, pardon, desole, desolee, pourquoi, comment, quand, combien, rien,
           personne, moi, nous, seul, seule, oups, zut, nom, changer, vraiment]
never: [et, ou, est, ce, ca, que, qui, quoi, quel, quelle, pas, ne, avec, sans, pour, mais, mon, votre, je, vous, un, une, les, faux, mal, incorrect, correct,
        mauvais, different, meme, deja, tiret, apostrophe, majuscule, double, "c'est", "n'est", "j'ai"]

letters: {i grec: "y", y grec: "y", double v: w, double ve: w, x ray: x, a accent grave: à, a accent circonflexe: â, c cedille: ç, e accent aigu: é,
          e accent grave: è, e accent circonflexe: ê, e trema: ë, i accent circonflexe: î, i trema: ï, o accent circonflexe: ô, o trema: ö,
          u accent circonflexe: û, u trema: ü}
sound_alikes: {be: b, ce: c, de: d, ge: g, ji: j, ka: k, cas: k, elle: l, aime: m, eau: o, pe: p, air: r, te: t, the: t, ve: v}
marks: {apostrophe: "'", une apostrophe: "'", tiret: "-", un tiret: "-", "trait d'union": "-", "un trait d'union": "-", espace: " ", un espace: " ",
        une espace: " ", plus loin: " "}
repeats: {double: 2, deux: 2, "2": 2, trois: 3}
plural: s
as_in: ['comme( dans)?']
capital_before: ['grand']
capital_after: ['majuscule']
small: ['minuscule']

hint_parts:
  a: '(une?|le|la lettre) '
  with: '(avec|et avec|il y a|il faut|ajoutez|ca prend) '
  letters: '$letter( $letter){0,2}|ph|ck|au|eau|lt|ault'
  example: '( comme \w+)?'
  where: '( (?P<last>a la fin|au bout|final)| (?P<first>au debut)| au milieu)?'
  instead: ' (et pas|mais pas|pas|et non|et non pas|non pas|au lieu|a la place)( avec| de| du)? (d''une? )?'
hints:
  - '($with$a?|et $a)(?P<add>$letters)$example$where($instead$a?(?P<drop>$letters))?'
  - '$a?(?P<add>$letters)$example$where$instead$a?(?P<drop>$letters)'
  - '$a(?P<add>$letter) ((?P<last>a la fin)|(?P<first>au debut))'
  - 'la ((?P<last>derniere)|(?P<first>premiere)) (?P<replaces>lettre)( du nom)? (est|c''? ?est) $a?(?P<add>$letter)$example'
  - '(ca |qui )?((?P<last>finit|se termine)|(?P<first>commence)) par $a?(?P<add>$letters)'
  - '(sans|pas de|il n''y a pas de|enlevez) $a?(?P<drop>$letter)$where'
  - '($with|et )?(un )?(deux|2|double) (?P<twice>[a-z])$where'
  - '($with|et )?(un seul|une seule) (?P<once>[a-z])$where'
  - '($with|et )$a?(?P<capital>$letter) majuscule'
  - '($with|et )(?P<mark>$mark)'
  - '(sans|pas de) (?P<unmark>$mark)'
  - '(?P<joined>en un (seul )?mot|tout attache)'
  - '$with(une? )?(?P<accent>accent|trema|cedille)( aigu| grave| circonflexe)?( sur le \w)?'

respellings:
  c: {'(?<!c)k': c}
  d: {'(?<=[nr])t$|(?<=[nr])$': d}
  e: {'(?<=[^aeiouy])$': e}
  f: {ph: f}
  h: {'(?<=^t)(?=[io])': h, '(?<=at)(?=i)': h}
  i: {y: i}
  k: {'c(?![hkeiy])': k}
  ph: {'ff?': ph}
  s: {z: s, 'x$': s, '(?<![sxz])$': s}
  t: {'(?<=[nru])d$|(?<=[nru])$': t}
  x: {'(?<=u)s?$': x}
  "y": {i: "y"}
  z: {'(?<!s)s(?!s)': z}
further_respellings:
  d: {'(?<=[nr])t$': d}
  t: {'(?<=[nr])d$': t}
