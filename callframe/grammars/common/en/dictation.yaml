# How a name is given, spelled and put right in English.
# Words are in lower case and without accents. The phrases of the first part are regular expressions.

# Before a name. After an amendment, a word with another meaning keeps it: "make it Friday".
openings: ['yes|yeah|yep|yup|sure|okay|ok|all right|alright|right|well|oh|so|and|hi|hello|hey|great|good|fine|perfect|of course|certainly',
           'thanks|thank you|please|let me see|let''?s see']
introductions:
  - "(it|that|this)( is|'?s| would be| will be|'d be|'ll be| should be| was)|i am|i'?m|we are|we're|just|(mr|mister) and"
  - "(my |the |his |her |our )?(full |first |given |last |family )?(name|surname)( is|'s| would be)?"
  - "(you can |please )?(put|book|make) (it|that|me|the booking|the reservation) (down )?(under|as)( the name( of)?)?|under"
  - "(you can )?(put|write)( down)?|(let's |you can )?use|i go by|(they |you can )?call me"
  - "spel(led|t)|(you|i) spell (it|that)|(i'll|i will|let me) spell (it|that)( out| for you| again)*"
amendments: ['no|nope|nah|sorry|actually|wait|but|for|try', 'i (said|meant|mean)', '(make|change) (it|that)( to)?',
             "(that is|that's|it is|it's) (wrong|not right)|not quite|almost|close", 'not \S+',
             "you('ve| have)? (spel(led|t)|got|have) (it|that|(my|the) name) wrong|you misspel(led|t) (it|that|(my|the) name)",
             "(it|that|(the|my) (last )?(name|spelling))( is|'s) (wrong|not right|misspel(led|t)|spel(led|t) wrong)"]
# After it.
closings: ['please|thanks|thank you( very much)?|here|speaking|i think|i guess|i said|again|sir|ma''am|okay|ok|yes|yeah|then|though|actually|of course|obviously',
           "(is|that is|that's) (the|my) (last |family )?(name|surname)", "that's it|that is it",
           '(just )?(like|as in)( the| an?| in the)? \w+( of the (week|year))?',
           "(just )?(like|as) it sounds|(spel(led|t) )?the usual way"]
# Between a first name and a last name.
joins: ["(and )?(my |the |his |her )?(last name|family name|surname)( is|'s)?"]
# Between a last name and a first name.
first_joins: ["(and )?(my |the |his |her )?(first|given|christian) name( is|'s)?"]
# Between a name and its spelling.
connectives: ["(and |but |which )?((it|that)( is|'?s)|is)( spel(led|t))?", 'spel(led|t)|spelling|written|so|but',
              "(you|i) spell (it|that)|(i'll|i will|let me) spell (it|that)( out| for you)*"]
# After a repair, letters may go on from the mistake. After a restart, they begin again.
repairs: ['sorry|no|nope|oops|whoops|wait|actually|rather|or rather|correction|excuse me|pardon|oh no|oh sorry|oh wait|hang on|hold on|my mistake',
          "i (mean|meant)|i'm sorry|i am sorry|make that|that's wrong"]
restarts: ["(let me |let's |i'll |i will )?(start|begin|try|do|say)( that| it)? (over|again)", 'scratch that|again|from the (top|start|beginning)|starting (over|again)']
denials: ['(and )?not|instead of|rather than']

# In a form, a name that nobody asked for. With these the caller says who they are, before the name or after it.
own_name: ["this is|i am|i'?m|(i am|i'm) (called|known as)|i go by|call me|(my |the )?(full |first |last |second )?(name|surname)s?( instead)?( is|'s)?( it'?s)?"]
own_name_after: ["here|speaking|calling|(that is|that's|is) (my|the|our) (full |first |last |second |family )?(name|surname)|is what you can call me|party"]
# After these, only what looks like a first and a last name is one.
before_a_name: ["for|under|by|name( of)?|it'?s|is|be|think|probably|maybe|have a|(i am|i'm|we are|we're) with"]
# These say which part of a name was given.
first_part: ['(first|given|christian) name|forename']
last_part: ['(last|family|second) name|surname']

# Titles are left out. Suffixes are kept, and neither finds a booking.
titles: [mr, mrs, ms, mx, miss, mister, missus, misses, dr, doctor, prof, professor, rev, reverend, sir, madam, dame, capt, sgt]
suffixes: [jr, sr, jnr, snr, junior, senior, ii, iii, iv, esq, phd, md]
particles: [al, bin, da, das, de, del, dela, della, den, der, di, do, dos, du, el, ibn, la, las, le, lo, los, mac, mc, saint, san, santa, st,
            ten, ter, van, von]
prefixes: [mc]  # a capital follows
abbreviations: {st: saint}

# A word that is said alone when the name was asked for is the name. These lists are for the other places:
# before another such word ("June Day"), beside other words ("May, and two seats"), or where it is also a command or an answer.
first_names: [april, august, austin, an, charlotte, dallas, dawn, denver, eve, georgia, hope, houston, june, may, orlando, paris, phoenix,
              so, virginia, will, miles, carolina, montana, dakota, christian, max, cat, price, al, del, della]
last_names: [an, best, book, bye, can, cool, day, do, fine, go, good, he, hope, last, love, may, march, more, new, nice, "no", oh, price,
             right, so, wait, way, will, you, land, long, still, key, miles, im, just, person, junior, senior]
# Names only after a marker, such as "my name is".
unlikely: [a, i, spelling, date, time, class, today, tomorrow, tonight, yesterday, morning, afternoon, evening, midnight, overnight, weekend, cheapest, cheaper, earliest, latest,
           fastest, shortest, people, sorry, please, maybe, perhaps, really, anyway, probably, why, how, who, when, where, whose, nothing, none,
           nobody, me, mine, myself, us, alone, anything, whatever, something, again, huh, oops, whoops, wow, damn, dunno, hell, shit, fuck, fucking, idiot,
           stupid, silly, crazy, strange, ridiculous, rubbish, thankyou, name, surname, change]
never: [the, and, or, of, it, is, are, was, that, this, what, which, not, with, without, for, from, at, if, but, my, your, wrong, incorrect, correct,
        misspelled, misspelt, spelled, spelt, different, same, already, hyphen, apostrophe, capital, double, instead, i'm, it's, that's, don't]

# Letters, beside single ones and the words that `letter` in cues.jsgf knows.
letters: {double u: w, double you: w, x ray: x, x-ray: x}
# These are letters only after others.
sound_alikes: {ay: a, be: b, bee: b, see: c, sea: c, dee: d, gee: g, aitch: h, eye: i, jay: j, kay: k, el: l, em: m, en: "n", oh: o, pea: p,
               queue: q, are: r, tea: t, tee: t, you: u, ex: x, why: "y"}
marks: {apostrophe: "'", an apostrophe: "'", hyphen: "-", dash: "-", space: " ", new word: " ",
        next word: " ", second word: " ", then a space: " ", then a hyphen: "-", then a dash: "-", then an apostrophe: "'",
        hyphenated: "-", two words: " ", period: " ", dot: " "}
repeats: {double: 2, triple: 3, treble: 3, two: 2}
plural: s
as_in: ['as in|like in|as for|like|for|as']
capital_before: ['(then )?(a )?(capital|cap|uppercase|upper case|big)']
small: ['small|lowercase|lower case|little']
not_letters: ['i (am|need|want|would|will|have|think|mean|meant|said|guess|do|spell|see)']

# Hints at a spelling. $letter and $mark are built in, and a group's name says what the hint asks for.
hint_parts:
  a: '(an?|the( letter)?) '
  with: '(with|and with|has|it has|there is|there''s|needs|it needs|add|plus|you (missed|forgot|left out)|(it''s |it is )?missing) '
  letters: '$letter( $letter){0,2}|ph|ck|ie|ei|ey|ee|ou|sch|dt|tz'
  example: '( (as in|like|for) \w+)?'
  where: '( (at|on|in) the ((?P<last>end)|(?P<first>start|beginning|front)|middle)| in it)?'
  instead: ' (and not|but not|not|instead of|rather than|in place of)( with)? '
hints:
  - '(($with|and )$a|$with(?!a |a$$|you|are|why))(extra |silent )?(?P<add>$letters)$example$where($instead$a?(?P<drop>$letters))?'
  - '$a?(?P<add>$letters)$example$where$instead$a?(?P<drop>$letters)'
  - 'not (with )?$a?(?P<drop>$letters) (but |it''?s |it is )?(with $a?|$a)(?P<add>$letters)'
  - '(change|replace) the (?P<drop>$letters) (to|with|for) $a?(?P<add>$letters)'
  - 'the (?P<drop>$letters) (is|should be) $a?(?P<add>$letters)'
  - '$a?(?P<add>$letter) (at|on) the ((?P<last>end)|(?P<first>start|beginning))'
  - 'the ((?P<last>last)|(?P<first>first)) (?P<replaces>letter)( (of|in) (my|the) (last |first )?name)? (is|should be) $a?(?P<add>$letter)$example'
  - '(it )?((?P<last>ends|ending)|(?P<first>starts|starting|begins|beginning)) (with|in) $a?(?P<add>$letters)$example'
  - '(without|with no|and no|no(?! (a|i|you|why|oh)\b)|there is no|there''s no|drop|remove|minus) $a?(?P<drop>$letter)$where'
  - '($with|and )?(a )?(two|2|double) (?P<twice>[a-z])(''?s| s)?$where( not one)?'
  - '($with|and )?(just |only )?(one|1|a single|single) (?P<once>[a-z])$where( not two)?'
  - '($with|and )?(a )?(capital|big) (?P<capital>$letter)'
  - '($with|and )(a )?(?P<mark>$mark)( in (between|the middle)| between them| after the \w)?'
  - '(it''?s |it is |as )?(?P<mark>hyphenated|two words)'
  - '(without|with no|no) (the |a )?(?P<unmark>$mark)'
  - '(all |as |in )?(?P<joined>one word)'
  - '$with(an? )?(?P<accent>accent|umlaut|tilde|cedilla)( (on|over) the \w)?'

# Where a letter goes in a name that lacks it. With no place for it, or several, the caller is asked to spell.
respellings:
  a: {'(?<=[^aeiou])e(?=[nr]$)': a, '(?<=e)e|(?<=gr)e(?=y)': a, '(?<=^m)(?=c)': a}
  c: {'(?<!c)k': c, 's(?=[eiy])': c, '(?<=^s)(?=h)': c}
  ck: {'(?<=[aeiou])[ck]': ck}
  e: {'(?<=[^aeiouy])(?<![aio]n)(?<![ao][lr])$': e, '(?<=[^aeiou])[aio](?=[nlr]$)|(?<=gr)a(?=y)': e, '(?<=[^aeiou])(?=y$)': e}
  ey: {'(?<=[^aeiou])(y|ie)$': ey}
  f: {ph: f}
  g: {'j(?=[eiy])': g}
  h: {'(?<=a)$': h, '(?<=jo)(?=n)': h, '(?<=^t)(?=om)': h, '(?<=^w)(?=[iy]t)': h, '(?<=^[ck])(?=ris|an$)': h, '(?<=nic)(?=ol)': h}
  i: {y: i, '(?<=e)[ea]': i}
  ie: {'e?y$': ie, ei: ie}
  j: {'g(?=[eiy])': j}
  k: {'c(?![hkeiy])': k, '(?<=^)ch(?=r)': k}
  o: {'(?<=s)e(?=n$)': o}
  p: {'(?<=m)(?=son$)': p}
  ph: {'ff?|(?<=ste)v': ph}
  s: {z: s}
  t: {'(?<=d)$': t}
  v: {ph: v, w: v}
  w: {v: w, '(?<=a)u': w}
  "y": {'ie$|i(?!e$)': "y"}
  z: {'(?<!s)s(?![sh])': z}
# The same, in a name that has the letter elsewhere.
further_respellings:
  e: {'(?<=s)o(?=n$)': e, '(?<=ll)(?=y$)': e, '(?<=een)$': e}
