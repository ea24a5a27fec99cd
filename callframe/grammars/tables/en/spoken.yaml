# How cells are said, by the style of their column. A style's rules run in order, and then those of `any`.
spoken:
  address:
    - {find: '(?<=\b[A-Z]{2} )\d{5}(?:-\d{4})?\b|(?<=, )\d{5}$|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b'}
    - {find: '^(\d[1-9])00\b', say: '\1 hundred'}
    - {find: '^(\d\d)0([1-9])\b', say: '\1 oh \2'}
    - {find: '^(\d\d)([1-9]\d)\b', say: '\1 \2'}
    - {find: '^\d{5,}\b'}
    # Straight after the number, these begin a street's name. After a name, they end it.
    - find: '(?:^|(?<=\d )|(?<=, )|(?<=\b[NSEW] )|(?<=\b[NSEW]\. )|(?<=\b(?:North|South) )|(?<=\b(?:East|West) ))(?:St|Dr)\b\.?(?= (?!Apt|Ste|Suite|Unit)[A-Z][a-z])'
      words: {st: Saint, dr: Doctor}
    - find: '(?<!Avenue )(?<!Ave )(?<!Apt )(?<!Unit )(?<!Suite )(?<!Block )(?<![\w''])(?<![A-Z\d] [A-Z] )(?:[NS]\.?[EW]\b\.?|(?:(?<=\d )|^)[NSEW]\b\.?(?= (?!St\.?$|St\.?,|Street)\w\w)|(?<=[a-z.] )[NSEW]\.?(?=,|$))'
      words: {n: North, s: South, e: East, w: West, ne: Northeast, nw: Northwest, se: Southeast, sw: Southwest}
    - find: '(?<!, )\b(?:CT|FL)\b(?! \d)|\b(?!CT|FL)(?i:st|dr|rd|ave?|blvd|ln|ct|pl|sq|ter|terr|cres|cir|hwy|pkwy|expy|fwy|tpke|trl|rte|gdns|plz|ctr|hts)\b\.?'
      words: {st: Street, dr: Drive, rd: Road, av: Avenue, ave: Avenue, blvd: Boulevard, ln: Lane, ct: Court, pl: Place, sq: Square,
        ter: Terrace, terr: Terrace, cres: Crescent, cir: Circle, hwy: Highway, pkwy: Parkway, expy: Expressway, fwy: Freeway,
        tpke: Turnpike, trl: Trail, rte: Route, gdns: Gardens, plz: Plaza, ctr: Center, hts: Heights, fl: floor}
    - find: '\b(?:(?i:apt|ste|bldg|rm|flr)|Fl|P\.?O)\b\.?'
      words: {apt: apartment, ste: suite, bldg: building, rm: room, flr: floor, fl: floor, po: P O}
    - {find: '(?<=, )[A-Z]{2}\b'}
  place:
    - {find: '^[A-Z]{2}$|(?<=, )[A-Z]{2}$'}
  ages:
    - {find: '(?<=\d) ?[-–] ?(?=\d)', say: ' to '}
    - {find: '(?<=\d) ?\+', say: ' and up'}
  code:
    - {find: '(?<=\w)[-/_](?=\w)|(?<=\w) (?=\w)', say: ', '}
    - {find: '\b(?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]+\b|\b0\d+|\d{4,}|\b[A-Z]{2,3}\b'}
  phone:
    - {find: '(?i) ?(?:ext\.?|x) ?(?=\d+$)', say: ', extension '}
    - {find: '^\+', say: 'plus '}
    - {find: '^\(', say: ''}
    - {find: '(?<=\d)[-./ ()]+(?=\d)', say: ', '}
    - {find: '^(\d{3})(\d{3})(\d{4})$', say: '\1, \2, \3'}
    - {find: '\d+'}
  contact:
    - {find: '^https?://(?:www\.)?|^www\.|/$', say: ''}
    - {find: '[@/_-]', words: {'@': ' at ', /: ' slash ', _: ' underscore ', '-': ' dash '}}
    - {find: '\.', say: ' dot '}
  hours:
    - {find: '(?<=[\w.]) ?[-–] ?(?=\w)', say: ' to '}
    - find: '\b(?i:mon|tues?|weds?|thu|thurs?|fri|sat|sun|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\b\.?'
      words: {mon: Monday, tue: Tuesday, tues: Tuesday, wed: Wednesday, weds: Wednesday, thu: Thursday, thur: Thursday, thurs: Thursday,
        fri: Friday, sat: Saturday, sun: Sunday, jan: January, feb: February, mar: March, apr: April, jun: June, jul: July, aug: August,
        sep: September, sept: September, oct: October, nov: November, dec: December}
  any:
    - find: '\b(?:Dr|Mr|Mrs|Ms|Prof|Rev|Sgt|Capt|Lt|St|Mt|Ft)\b\.?(?= [A-Z])'
      words: {dr: Doctor, mr: Mister, mrs: Missus, ms: Miz, prof: Professor, rev: Reverend, sgt: Sergeant, capt: Captain, lt: Lieutenant,
        st: Saint, mt: Mount, ft: Fort}
    - find: '(?<=\w )(?:St|Rd|Ave|Blvd)\b\.?|\b(?:Jr|Sr|Ltd|LTD|Inc|Corp|Bros|Dept|Univ|Intl|Assn|(?i:approx|incl|excl|appt|vs|etc|e\.g))\b\.?|\bw/o?(?= )|(?<= )&(?= )'
      words: {st: Street, rd: Road, ave: Avenue, blvd: Boulevard, jr: Junior, sr: Senior, ltd: Limited, inc: Incorporated, corp: Corporation,
        bros: Brothers, dept: Department, univ: University, intl: International, assn: Association, approx: about, incl: including,
        excl: excluding, appt: appointment, vs: versus, etc: and so on, eg: for example, w/: with, w/o: without, '&': and}
    - {find: '(?<=\w )(?:II|III|IV|VI|VII|VIII)\b', words: {ii: "2", iii: "3", iv: "4", vi: "6", vii: "7", viii: "8"}}
    - {find: '(?:#|\bNo\. ?)(?=\d)', say: 'number '}
    - {find: '(?<=\d)(?=(?:kg|g|mg|lbs?|oz|ml|cl|km|cm|mm|ft|mins?|hrs?|pcs|pk)\b)', say: ' '}
    - find: '(?<=\d )(?:sq\.? ?ft|fl\.? ?oz|kg|g|mg|lbs?|oz|ml|cl|km|cm|mm|ft|mins?|hrs?|pcs|pk)\b'
      words: {sq ft: square feet, sqft: square feet, fl oz: fluid ounces, kg: kilograms, g: grams, mg: milligrams, lb: pounds, lbs: pounds,
        oz: ounces, ml: milliliters, cl: centiliters, km: kilometers, cm: centimeters, mm: millimeters, ft: feet, min: minutes,
        mins: minutes, hr: hours, hrs: hours, pcs: pieces, pk: pack}
    - {find: '(?<![\d.,])1 ((?:kilo|milli)?gram|pound|ounce|kilometer|minute|hour)s\b', say: '1 \1'}
    - {find: '(?<=\d) ?x ?(?=\d)', say: ' by '}
  person:
    - {find: '(?<=\w )(?:II|III|IV)\b', words: {ii: the second, iii: the third, iv: the fourth}}
    - {find: '\b(?:M\.?D|D\.?D\.?S|R\.?N|D\.?O|D\.?V\.?M)\b'}
