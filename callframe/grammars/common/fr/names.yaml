# How callers vary the names in a table, for the classes of names that are marked `varied` or `parts`.

variants:
  plurals:
    '[sxz]': '\g<0>'
    '(?<!festiv)(?<!carnav)(?<!récit)(?<!\bb)al': aux
    '(?<!pn)(?<!bl)eu|eau': '\g<0>x'
    '[^\W\d]{3}': '\g<0>s'
  singulars:
    '(?:[aoe]is|ours|rps|mps|[ao]s|is|us|ès|ix|eux|oux)(?<!amis)(?<!menus)(?<!pizzas)(?<!photos)(?<!vélos)(?<!jours)(?<!jeux)': '\g<0>'
    '(eau|jeu)x': '\1'
    aux: al
    '([^\W\d]{3})s': '\1'
  related:
    - {'(olog)ie': '\1ue', '(olog)ue': '\1ie', '(iatr)ie': '\1e', '(iatr)e': '\1ie'}
    - {'([ie])en': '\1enne', 'ienne': ien, '(ais|ois|ain)': '\1e', '(ais|ois|ain)e': '\1'}
  alike:
    - [enfant, junior]
    - [homme, masculin]
    - [femme, féminin]
    - [voiture, auto, automobile]
    - [vélo, bicyclette]
    - [télé, télévision]
    - [frigo, réfrigérateur]
  short_for: {h: homme, f: femme}
  minor: [le, la, les, l, un, une, des, du, de, d, et, ou, à, au, aux, en, dans, sur, pour, par, avec, chez]
