# How callers vary the names in a table, for the classes of names that are marked `varied` or `parts`.

variants:
  plurals:
    '\b(?:sail|cross|list|show|screen|open|book|build|meet|view|lodg)ing': '\g<0>s'
    '(?:staff|series|species|fish|sheep|equipment|software|hardware|furniture|food|ware|wear|ics|[a-z]{3}ing|[a-z]{3}ed|ese|(?:engl|span|pol|ir|scott|brit|turk|dan|swed)ish|(?<!fami)(?<!je)(?<!supp)(?<!li)ly|less)': '\g<0>'
    '\bperson': people
    '\bchild': children
    '\b(wo|sales|business)?man': '\1men'
    '(kni|shel|loa|hal|scar|lea)fe?': '\1ves'
    '([^aeiou\W\d])y': '\1ies'
    '[a-z](?:s|x|z|ch|sh)|tomato|potato|hero': '\g<0>es'
    '[a-z]{3}': '\g<0>s'
  singulars:
    '(?:series|species|news|lens|ss|us|is|ics|[a-z]as|mas|\b[a-z]{1,2}s|[''’]s)(?<!pizzas)(?<!pastas)(?<!cameras)(?<!sofas)(?<!teas)(?<!dramas)(?<!cinemas)(?<!arenas)(?<!marinas)(?<!spas)(?<!saunas)(?<!diplomas)(?<!erias)(?<!umbrellas)(?<!villas)(?<!bananas)(?<!areas)(?<!sodas)(?<!menus)(?<!clinics)(?<!comics)': '\g<0>'
    '\bpeople': person
    '\bchildren': child
    '\b(wo)?men': '\1man'
    knives: knife
    '(shel|loa|hal|scar|lea)ves': '\1f'
    '(movie|cookie|smoothie|brownie|calorie|hoodie|veggie|\bpie|\btie|quiche|brioche|[ao]use)s': '\1'
    '([a-z])ies': '\1y'
    '(ss|x|zz|ch|sh|bus|campus|status|tomato|potato|hero)es': '\1'
    '([a-z])s': '\1'
  related:
    - {'(olog|iatr|therap|pharmac|dent|chem|botan|optometr)(?:y|ics|istry)': '\1ist', '(olog|iatr|therap|pharmac|optometr)ist': '\1y'}
    - {'(tric|mus|electric|mathematic|technic)(?:s|ic|al)?': '\1ian', '(tric)ian': '\1s', 'ics': 'ic', '([a-z]{4})ic': '\1ical'}
    - {'([a-z]{3,}?)([mnpgt])\2ing': '\1\2', '([a-z]{2}[aiu][ckvz])ing|(danc)ing|(cycl)ing': '\1\2\3e', '([a-z]{4})ing': '\1'}
    - {'([a-z]{4})(?<!eer)ing': '\1er', '([a-z]{4})er': '\1ing', '(account|consult)(?:ing|ancy)': '\1ant'}
    - {'(swim|run|knit)': '\g<0>', '(engineer|market|cook|paint|garden|camp|climb|clean|walk|box|kayak)': '\1ing', '(danc|bak|hik|cycl|bik)e': '\1ing'}
    - {'(acupunctur)ist': '\1e', '(chiropract)or': '\1ic', '(deliver)y': '\1', '(surg)ery': '\1eon', '(surg)eon': '\1ery', '(histor)y': '\1ical', '(roman)ce': '\1tic', '(animat|renovat)ion': '\1ed', '(manage|develop)ment': '\1r', '(wood|wool|gold)': '\1en'}
  # From a thing that is done to the verb for it: "trimmed" for "nail trim".
  done:
    - {'([a-z]{3,})ation': '\1ate'}
    - {'([a-z]{3,})ation': '\1ated', '([a-z]{3,})ing': '\1ed', '([a-z]{3,}?)e?': '\1ed'}
    - {'([aeiou])([mnpgt])': '\1\2\2ed', '([a-z]{4,})ment': '\1ed'}
  read_as: {'(?<=\d) ?[x×] ?(?=\d)': ' by '}  # anywhere in a name
  compass: {n: north, s: south, e: east, w: west, ne: northeast, nw: northwest, se: southeast, sw: southwest}
  streets: {st: street, rd: road, av: avenue, ave: avenue, blvd: boulevard, dr: drive, ln: lane, ct: court, pl: place, sq: square,
    pkwy: parkway, hwy: highway, ter: terrace}
  alike:
    - [child, kid, junior]
    - [children's, kids, children, child]
    - [male, man, boy]
    - [female, woman, girl]
    - [men's, men, mens]
    - [women's, women, womens, ladies]
    - [dessert, pudding, sweet]
    - [starter, appetizer, appetiser]
    - [main, main course, entree]
    - [drink, beverage]
    - [confection, confectionery, sweet, candy]
    - [ltd, limited]
    - [inc, incorporated]
    - [vegetarian, veggie]
    - [vegetable, veg]
    - [science fiction, sci-fi, scifi]
    - [non-fiction, nonfiction]
    - [animation, animated, cartoon]
    - [comedy, funny]
    - [horror, scary]
    - [mathematics, math, maths]
    - [apartment, flat]
    - [petrol, gasoline, gas]
    - [automatic, auto]
    - [manual, stick shift]
    - [used, second hand, pre-owned]
    - [gray, grey]
    - [color, colour]
    - [center, centre]
    - [theater, theatre]
    - [bicycle, bike]
    - [tv, television]
    - [fridge, refrigerator]
    - [sofa, couch, settee]
    - [light, lamp]
    - [neutered, spayed, fixed]
    - [rabbit, bunny]
    - [drive thru, drive through]
    - [teen, teenager, teenage]
    - [physiotherapist, physio, physical therapist]
    - [high season, peak season, summer]
    - [low season, off season, off peak, winter]
    - [truck, pickup, pickup truck]
    - [vaccination, vaccine, shot, jab, immunization]
    - [consultation, check up, checkup]
    - [dental, teeth]
    - [haircut, hair cut]
    - [pillow, cushion]
    - [film, movie]
    - [beginner, novice]
    - [easy, simple, easiest]
    - [hard, difficult, tough, hardest, most difficult]
    - [moderate, medium]
    - [large, big]
    - [indoor, indoors, inside]
    - [outdoor, outdoors, outside]
    - [north, northern]
    - [south, southern]
    - [east, eastern]
    - [west, western]
    - [hr, h r, human resources]
    - [it, i t, information technology]
    - [gp, g p, general practice, general practitioner]
    - [finance, financial]
    - [technology, tech]
    - [admin, administration]
    - [wifi, wi-fi]
    - [st, street]
    - [rd, road]
    - [ave, avenue]
    - [blvd, boulevard]
    - [dr, doctor]
    - [mr, mister]
    - [prof, professor]
    - [usa, u s a, united states, america, american]
    - [uk, u k, united kingdom, britain, british]
    - [italy, italian]
    - [france, french]
    - [spain, spanish]
    - [germany, german]
    - [portugal, portuguese]
    - [greece, greek]
    - [japan, japanese]
    - [china, chinese]
    - [india, indian]
    - [mexico, mexican]
    - [thailand, thai]
    - [korea, korean]
    - [australia, australian]
    - [argentina, argentinian]
    - [chile, chilean]
    - [canada, canadian]
    - [brazil, brazilian]
    - [ireland, irish]
    - [scotland, scottish]
    - [belgium, belgian]
    - [sweden, swedish]
    - [norway, norwegian]
    - [denmark, danish]
    - [finland, finnish]
    - [netherlands, dutch]
    - [switzerland, swiss]
    - [austria, austrian]
    - [poland, polish]
    - [russia, russian]
    - [wales, welsh]
    - [iceland, icelandic]
    - [hungary, hungarian]
    - [ukraine, ukrainian]
    - [vietnam, vietnamese]
    - [singapore, singaporean]
    - [malaysia, malaysian]
    - [indonesia, indonesian]
    - [taiwan, taiwanese]
    - [egypt, egyptian]
    - [morocco, moroccan]
    - [kenya, kenyan]
    - [nigeria, nigerian]
    - [ethiopia, ethiopian]
    - [lebanon, lebanese]
    - [israel, israeli]
    - [peru, peruvian]
    - [colombia, colombian]
    - [venezuela, venezuelan]
    - [cuba, cuban]
    - [jamaica, jamaican]
    - [europe, european]
    - [asia, asian]
    - [africa, african]
  # What a whole cell may be short for.
  short_for: {
    m: male|medium, f: female, s: small, l: large, xl: extra large, al: alabama, ak: alaska, az: arizona,
    ar: arkansas, ca: california, co: colorado, ct: connecticut, de: delaware, fl: florida, ga: georgia,
    hi: hawaii, id: idaho, il: illinois, in: indiana, ia: iowa, ks: kansas, ky: kentucky, la: louisiana,
    me: maine, md: maryland, ma: massachusetts, mi: michigan, mn: minnesota, ms: mississippi, mo: missouri,
    mt: montana, ne: nebraska, nv: nevada, nh: new hampshire, nj: new jersey, nm: new mexico, ny: new york,
    nc: north carolina, nd: north dakota, oh: ohio, ok: oklahoma, or: oregon, pa: pennsylvania,
    ri: rhode island, sc: south carolina, sd: south dakota, tn: tennessee, tx: texas, ut: utah, vt: vermont,
    va: virginia, wa: washington, wv: west virginia, wi: wisconsin, wy: wyoming
  }
  # What callers ask for when they mean a whole cell.
  called:
    available: for sale|on sale|in stock|unsold|vacant
    vacant: available|empty|free|unoccupied
    in stock: available
    for sale: available
    music: concert|gig|live music
    sport: game|match|sporting
    theater: play|stage show|drama
    theatre: play|stage show|drama
    compact: small|small sized|mini
    full-size: large|big|full sized
    inexpensive: &cheap cheap|low cost|low priced|budget|bargain|on a budget
    cheap: *cheap
    budget: *cheap
    moderate: mid range|mid priced|moderately|average priced|intermediate|reasonably priced|affordable|economical|not too expensive|not very expensive|not too costly|not very costly
    expensive: costly|pricey|upscale|high end|high priced|above average
    very expensive: very costly|very pricey|luxury|luxurious|lavish
  minor: [the, a, an, and, or, of, in, "on", at, to, for, from, with, by, de, la, le, is, are, it, its, as, "no", not, our, your, my, all, this, that, dr, mr, mrs, ms, miss, prof]
