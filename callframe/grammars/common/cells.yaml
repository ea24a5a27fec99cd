# How people write values in the cells of a table. All in lower case; a table's language need not be the line's.

"yes": ["yes", "y", "true", t, x, "1", ✓, ✔, ✅, oui, vrai, ja, sí, si]
"no": ["no", "n", "false", f, "0", ✗, ✘, ❌, non, faux, nein]
empty: [n/a, n.a., na, nan, "null", "-", "--", –, —, "?", closed, tba, tbc, tbd, unknown, "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!"]
nothing: [none, nil, "no", nothing, no allergens, aucun]  # a list that says it is empty, which a blank does not
zero: [free, none, nil, studio, gratuit]
# A whole cell that gives no exact figure. Callers hear it as it is written.
inexact: >-
  (from|start(s|ing)?( at| from)?|up to|approx\w*\.?|about|around|~|min\.?|à partir de|ab) ?\D{0,4}\d[\d.,]*[^\d]{0,12}|
  \D{0,4}\d[\d.,]* ?(-|–|to) ?\D{0,4}\d[\d.,]*[^\d]{0,12}|[$£€]\d[\d.,]* ?\+|\D{0,4}\d[\d.,]* (and|&) up|
  (please )?(call|ask|enquire|inquire)( us| staff)?( for (a )?(prices?|pricing|quote|details))?|(price |quote )?on (request|application)|
  (by )?quote|p\.?o\.?a\.?|market( price)?|varies
totals: [total, totals, grand total, subtotal, sub total, sum, average, summe, gesamt]

# What a cell's words claim. These are regular expressions for whole words.
claims:
  hedge: >-
    (may|might|can|could) (also )?(contain|have|include|be)|maybe|possibl[ey]|probably|perhaps|sometimes|traces?|cross contam\w+|
    ask|enquire|inquire|check with|please check|see (staff|chef|label|pack\w*|menu|notes?|below|above)|on request|varies|depends|
    unknown|unsure|unclear|unconfirmed|untested|not (known|sure|tested|checked|confirmed|listed|stated|specified|guaranteed)|
    no (info|information|data)|tb[acd]|peut contenir
  denial: free (from|of)|(does not|doesn t) contain|(?<=\w )free|no|non|not|without|sans
  idle: contains?|containing|has|with|made|and|or|of|also  # they add nothing to the item beside them
  # A whole cell that stands for every value of its column.
  every: (all|any|mixed) (levels?|ages?|abilit(y|ies)|sizes?|genders?|grades?|seasons?|areas|locations|branches|breeds?|types?)|all|any|both|either|unisex|everyone
  # At the start of an item, these hold for the rest of its list.
  carried: (may|might|can|could) (also )?contain( traces of)?|traces of|free (from|of)|does not contain|without

# Each of `names` may stand for anything in its group, and each of `kinds` for any of the names.
allergens:
  - names: [nut, tree nut, peanut, groundnut]
    kinds: [almond, hazelnut, walnut, cashew, pecan, pistachio, macadamia, brazil nut, pine nut, chestnut, coconut, marzipan, praline]
  - {names: [gluten, wheat, cereal], kinds: [barley, rye, oat, spelt, kamut, malt, semolina, flour]}
  - {names: [milk, dairy, lactose], kinds: [cheese, butter, cream, yogurt, yoghurt, whey, casein, ghee]}
  - {names: [egg], kinds: [mayonnaise, albumen]}
  - {names: [soy, soya, soybean], kinds: [tofu, edamame, miso]}
  - {names: [fish, seafood], kinds: [anchovy, anchovies, salmon, tuna, cod]}
  - names: [shellfish, seafood, crustacean, mollusc, mollusk]
    kinds: [prawn, shrimp, crab, lobster, mussel, oyster, clam, scallop, squid]
  - {names: [sesame, sesame seed], kinds: [tahini]}
  - {names: [celery], kinds: [celeriac]}
  - {names: [mustard]}
  - {names: [lupin]}
  - {names: [sulphite, sulfite, sulphur dioxide, sulfur dioxide]}

# How cells and headers name a secret. Regular expressions for whole words, but for `also_things`.
secrets:
  names: >-
    pass ?(word|code|phrase|key)s?|passwd|pwd|pw|psk|mot de passe|passwort|contraseña|digicode|pin( (code|number))?|cvv2?|cvc|otp|
    (door|gate|alarm|entry|entrance|access|lock|padlock|unlock|safe|vault|locker|lock ?box|key ?(pad|box|safe)|garage|security|
    recovery|backup|activation|verification|auth|wi.?fi|secret|sort) ?(code|combination|combo|pin)s?|key ?safe|lock ?box|
    (wi.?fi|wpa2?|wep|network|api|access|private|secret|ssh|licen[cs]e|encryption|recovery) ?(key|token|secret|pass)s?|
    (account|acct|routing|card|passport|social security) (number|no)|ssn|security answer
  also_things: [pin, key safe, keysafe, lock box, lockbox]  # a "rolling pin" labels no secret
  passwords: pass ?(word|code|phrase)|passwd|pwd|pw|mot de passe|wi.?fi (key|pass)  # their value needs no digit
  no_value: >-
    on|at|in|from|for|by|to|the|a|an|your|not|none|ask|see|required|needed|provided|available|protected|protection|given|sent|
    printed|posted|shown|changed|resets?|managers?|recovery|policy|security|book|help
  guarded: doors?|gates?|alarms?|safe|locks?|padlocks?|lockers?|keypad|garage|entry|entrance|vault|wi.?fi|ssid|router
  codes: code|combination|combo|key
  links: is|are|was|now|to|est

# A shop's export, in which each further row of a product is a variant. Regular expressions for whole cells.
variants:
  option: option ?(\d) (name|value)
  no_option: title|default title
  published: published|status
  unpublished: "false|no|draft|archived"
  picture: (variant )?image.*
  per_variant: variant .*  # never taken from the row above

months:
  - [january, jan, janvier, januar]
  - [february, feb, février, februar]
  - [march, mar, mars, märz]
  - [april, apr, avril]
  - [may, mai]
  - [june, jun, juin, juni]
  - [july, jul, juillet, juli]
  - [august, aug, août]
  - [september, sep, sept, septembre]
  - [october, oct, octobre, oktober]
  - [november, nov, novembre]
  - [december, dec, décembre, dezember]

# The database holds the first of each.
weekdays:
  - [monday, mondays, mon, mo, m, lundi]
  - [tuesday, tuesdays, tue, tues, tu, t, mardi]
  - [wednesday, wednesdays, wed, weds, we, w, mercredi]
  - [thursday, thursdays, thu, thur, thurs, th, r, jeudi]
  - [friday, fridays, fri, fr, f, vendredi]
  - [saturday, saturdays, sat, sa, samedi]
  - [sunday, sundays, sun, su, dimanche]
day_sets:
  "1234567": [daily, every day, everyday, all week, all days, 7 days]
  "12345": [weekdays, weekday]
  "67": [weekends, weekend]
through: [to, through, thru, till, until, à, au]
joining: [and, only, every, et]
excepting: [except, not, excluding, sauf]
clocks: {noon: "12:00", midday: "12:00", midnight: "00:00"}

# Opening hours. Regular expressions for whole words.
hours:
  closed: closed|not open|shut|off|fermé|geschlossen
  shut_down: >-
    (temporarily|permanently|currently) closed|closed (temporarily|permanently|indefinitely|down|until further notice)|
    ((temporarily|currently) )?closed (for|due to|during) (re)?(construction|renovations?|refurbishment|repairs?|remodell?ing|maintenance|building works?)
  pause: closed (for lunch|between|from)|(lunch )?break
  always: 24 ?[/x-] ?7|always open|never closes
  all_day: 24 ?(hours?|hrs?|h)( a day|/24)?|a?round the clock
  loose: dawn|dusk|sunrise|sunset|dark|late|close|closing|sold out  # an end of the hours that is no time
  unsure: (by )?(appointment|appt|arrangement|request)s?( only)?|varies|variable|call( ahead| us)?|tb[acd]|all day
  remark: >-
    (closed|except|excluding) (on )?((all|most) )?((public|bank|major|federal|national|statutory|legal) )?holidays|ph off|
    (public |bank )?holidays:? (closed|\d[\d:.apm ]*[-–][\d:.apm ]*[\dm])|last (entry|admission|orders?)( is)?( at)? [\w:. ]+
  idle: a week|per week|(all )?year.round|all year|open|hours|hrs|from|on|in|and|only|every|also|then|otherwise|breakfast|brunch|(for )?lunch|dinner|et|de|du|le|uhr
  season: summer|winter|spring|fall|autumn|(high|low|peak|off)[ -]season  # it says nothing unless its months follow
  # In headers.
  opening: opens?|opening
  closing: closes?|closing
  plain: hours?|hrs|times?|of|operation|operating|open|opening|business|store|shop|office|regular|normal|working|trading|schedule|timings?|at|when
  days: days?|weekdays?|open|runs|when|jours?
  days_off: closed|off
  notices: status|notes?|notices?|comments?|remarks?  # where "closed for repairs" is about the whole row

# What a unit measures, and its size in that measure's base: a minute, a gram, a metre, a millilitre...
units:
  dollar: {measure: money, written: [$, usd, us$, cad, aud, nzd, dollar, dollars]}
  pound: {measure: money, written: [£, gbp]}
  euro: {measure: money, written: [€, eur, euro, euros]}
  franc: {measure: money, written: [chf]}
  rupee: {measure: money, written: [₹, inr, rs]}
  yen: {measure: money, written: [¥, jpy, yen]}
  second: {measure: duration, size: 0.016666666666666666, written: [s, sec, secs, second, seconds]}
  minute: {measure: duration, written: [min, mins, minute, minutes]}
  hour: {measure: duration, size: 60, written: [h, hr, hrs, hour, hours]}
  day: {measure: duration, size: 1440, written: [day, days]}
  week: {measure: duration, size: 10080, written: [wk, wks, week, weeks]}
  month: {measure: age, written: [month, months]}
  year: {measure: age, size: 12, written: [yr, yrs, year, years]}
  gram: {measure: mass, written: [g, gram, grams]}
  kilogram: {measure: mass, size: 1000, written: [kg, kgs, kilo, kilos, kilogram, kilograms]}
  tonne: {measure: mass, size: 1000000, written: [tonne, tonnes, ton, tons]}
  ounce: {measure: mass, size: 28.35, written: [oz, ounce, ounces]}
  pound_weight: {measure: mass, size: 453.6, written: [lb, lbs]}
  millimetre: {measure: length, size: 0.001, written: [mm]}
  centimetre: {measure: length, size: 0.01, written: [cm]}
  metre: {measure: length, written: [m, metre, metres, meter, meters]}
  kilometre: {measure: length, size: 1000, written: [km, kms, kilometres, kilometers]}
  inch: {measure: length, size: 0.0254, written: [in, inch, inches, '"', ″]}
  foot: {measure: length, size: 0.3048, written: [ft, foot, feet]}
  mile: {measure: length, size: 1609.344, written: [mi, mile, miles]}
  millilitre: {measure: volume, written: [ml]}
  centilitre: {measure: volume, size: 10, written: [cl]}
  litre: {measure: volume, size: 1000, written: [l, litre, litres, liter, liters]}
  gigabyte: {measure: memory, written: [gb]}
  terabyte: {measure: memory, size: 1000, written: [tb]}
  square_foot: {measure: area, size: 0.0929, written: [sq ft, sqft, ft2, square feet, square footage]}
  square_metre: {measure: area, written: [m2, sqm, sq m, square metres, square meters]}
  percent: {measure: share, written: ["%", percent, pct]}
  calorie: {measure: energy, written: [kcal, cal]}
  star: {measure: stars, written: [star, stars, ★, /5]}
