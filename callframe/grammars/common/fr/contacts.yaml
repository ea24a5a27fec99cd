# How a phone number, a postcode and an email address are given and put right in French. The English file explains each key.

countries: [FR, CA, BE, CH]

kinds:
  phone:
    nouns: ['numero( de (telephone|portable|mobile))?|telephone|portable|mobile']
    markers: ['((r?appelez|joignez)[- ]moi|me (joindre|rappeler)|joignable) au']
    calling_from: ["(le )?($noun|celui) (d'ou|avec lequel|depuis lequel|duquel) (je vous appelle|j'? ?appelle)", "(sur |a )?(ce $noun([- ](ci|la))?|celui[- ](ci|la)|le meme( $noun)?)",
                   "(le )?($noun|celui) qui s'? ?affiche"]
    signs: {plus: "+", poste: x}
    unsaid: ['le|tiret|espace|point|(et )?puis|ensuite']
  postcode:
    nouns: ['code postal']
    unsaid: ['le|tiret|espace|(et )?puis']
  email:
    nouns: ["(l')?(adresse( e?-?mail| electronique| courriel)?|e?-?mail|courriel)"]
    markers: ['ecrivez[- ]moi a']
    signs: {arobase: "@", arrobase: "@", at: "@", point: ., tiret: "-", "trait d'union": "-", tiret du six: "-", tiret bas: _,
            tiret du bas: _, tiret du huit: _, underscore: _, plus: "+"}
    unsaid: ['(tout )?(attache|en minuscules?)|en un (seul )?mot|sans (espaces?|accents?)|(et )?puis|le chiffre']

markers: ["((mon|le|notre|son) )?$noun( est| c'? ?est)?"]
wrong: ["((je (veux|voudrais)|j'aimerais) )?(change[rz]|corrige[rz]|modifie[rz]) (mon |le |de )?$noun",
        "(mon |le )?$noun (est (faux|fausse|incorrecte?)|n'est pas (bon|bonne|le bon|la bonne))", "(c'est (le |la )?)?mauvaise? $noun",
        "(ce n'est|c'est) pas (mon|le bon|la bonne) $noun"]
withheld: ["(je n'|j')(en )?ai pas( (de |d')?$noun)?", "je (ne )?(le |la )?(sais|connais) (pas|plus)", "je (prefere|ne veux) (ne )?pas( (le|la) donner)?"]

digits: {une: 1}
dialects: [fr_BE, fr_CH]  # septante, huitante, nonante
digit_alikes: {de: 2, o: 0, cette: 7, set: 7}

providers: {gmail: gmail.com, icloud: icloud.com, laposte: laposte.net, orange: orange.fr, free: free.fr, sfr: sfr.fr, wanadoo: wanadoo.fr,
            hotmail: "", outlook: "", yahoo: ""}
endings: [com, org, net, fr, be, ch, ca, eu]

edit_parts:
  the: "(le |la |une? )?"
  unit: '(?P<digit>chiffres?)|(?P<letter>lettres?)|caracteres?'
  of: '( (du|de mon|de|dans le) $noun)?'
  be: "(est|sont|c'? ?est|doit etre)( une?| le)?"
  it: "(ca|il|elle|(mon |le )?$noun)"
  instead: '( (et pas|mais pas|pas|et non( pas)?|au lieu d[eu]) $the(?P<drop>.+))?'
edits:
  - "(le|la|les)( (?P<count>\\S+))? ((?P<last>derniere?s?)|(?P<first>premiere?s?))( $unit)?$of( $be)? (?P<add>.+?)$instead"
  - "(le|la) (?P<nth>\\S+) $unit$of( $be)? (?P<add>.+?)$instead"
  - "($it )?((?P<last>finit|se termine)|(?P<first>commence)) par $the(?P<add>.+?)$instead"
  - "(il y a |avec |ajoutez )?$the(?P<add>.+?) (entre $the(?P<after>.+?) et|avant) $the(?P<before>.+)"
  - "(il y a |avec |ajoutez )?$the(?P<add>.+?) apres $the(?P<after>.+)"
  - "(?P<extra>ajoutez|il manque) $the(?P<add>.+?) ((?P<last>a la fin)|(?P<first>au debut))"
  - "$the(?P<add>.+?) ((?P<last>a la fin)|(?P<first>au debut))$of$instead"
  - "(remplacez|changez) $the(?P<drop>.+?)$of (par|en) $the(?P<add>.+)"
  - "pas $the(?P<drop>.+?) (mais|c'? ?est) $the(?P<add>.+)"
  - "$the(?P<add>.+?) (et pas|mais pas|pas|et non( pas)?|au lieu d[eu]) $the(?P<drop>.+)"
  - "(sans|pas de|il n'y a pas de|enlevez) $the(?P<drop>[a-z]+( [a-z]+)?)(?P<extra>)$of"
