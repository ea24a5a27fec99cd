# How a phone number, a postcode and an email address are given and put right in English. Letters are in dictation.yaml.
# Words are in lower case and without accents. Phrases are regular expressions.

# Whose numbers callers give with no country code. The line's own country comes first: `country`, or else that of its time zone.
countries: [US, GB]

kinds:
  phone:
    nouns: ['((best|home|work|contact|call ?back|day ?time) )?((phone|telephone|mobile|cell( ?phone)?)( number)?|number(?! of))']
    markers: ['(call|ring|phone|reach|text|contact|get) (me|us)( back)? (on|at)']
    calling_from: ["((use|on|just) )*(the )?(same )?($noun|one|line) (that |as |which )?(i'?m|i am|i) (calling|ringing|phoning|called|rang)( you)?( (from|on|with))?( now)?",
                   "((use|on|just) )*(this|(the )?same|(my |the )?current) ($noun|one|line)( is (fine|good|best))?", "((use|on|just) )*(my|the) caller (id|i d)",
                   "((use|on|just) )*the ($noun|one) (that )?(you (can )?see|on your (screen|display)|that (came|comes|shows) up)"]
    signs: {plus: "+", extension: x, ext: x}
    unsaid: ['dash|hyphen|space|dot|(the )?(area|country) code( is)?|(and )?then']
  postcode:
    nouns: ['post ?code|postal code|zip( ?code)?|eircode']
    unsaid: ['dash|hyphen|space|(and )?then|(the )?(number|letter)']
  email:
    nouns: ['e[ -]?mail( address)?']
    markers: ['(e[ -]?mail|reach|contact|write to) (me|us) (on|at)|send (it|that) to']
    signs: {at: "@", at sign: "@", at symbol: "@", at the rate: "@", at the rate of: "@", dot: ., period: ., point: ., full stop: .,
            underscore: _, under score: _, dash: "-", hyphen: "-", minus: "-", plus: "+", dotcom: .com, dot calm: .com, co uk: co.uk}
    unsaid: ['(all )?(in )?(one word|lower ?case|small letters|together)|(with )?no spaces?|(and )?then|followed by|the (number|letter|word)']

# Under a kind, `calling_from` stands for the caller ID. `withheld` is for a caller who has no value to give.
# $noun is any of a kind's nouns.
markers: ["((my|the|our|his|her|a) )?$noun( to (call|reach) me( on| at)?)?( is|'s| would be| will be| should be| was)?",
          "(change|make|update) (my|the) $noun( to)?"]
wrong: ["you (missed|dropped|left out) a digit", "((i (want|need|would like)|i'd like) to |can (i|you) )?(change|fix|update|correct|use) (my|the|a different|another) $noun",
        "(my |the )?$noun( is|'s| was) (wrong|not right|incorrect)", "((that|it)( is|'s) |you (have|got) )?(the )?wrong $noun",
        "(that|it)( is|'s) not my $noun"]
withheld: ["(i )?(don'?t|do not|haven'?t|have not|can'?t|cannot) (have|got|know|remember|use)( (it|one|(an? |my |the )?$noun))?", "(i have )?no $noun",
           "(i'd|i would|i) (rather|prefer) not( to)?( say| give (it|that|(you )?(my|the) $noun)( out)?)?", "(can (we|i) |let's )?skip( (it|that|this|(the |my )?$noun))?", "leave (it|that) (out|blank|empty)", "none"]

# A digit by another name, and what a recogniser may write for one.
digits: {oh: 0, nought: 0, naught: 0}
digit_alikes: {o: 0, won: 1, to: 2, too: 2, tree: 3, free: 3, for: 4, fore: 4, ate: 8}
within_numbers: [and]

providers: {gmail: gmail.com, googlemail: googlemail.com, icloud: icloud.com, hotmail: "", outlook: "", yahoo: "", aol: "", live: "", proton: ""}
endings: [com, org, net, edu, gov, io, info, co.uk]

# A change to a part. A group's name says what it asks for, and `add`, `drop`, `after` and `before` hold signs.
edit_parts:
  the: '(the |an? )?'
  unit: '(?P<digit>digits?|numbers?)|(?P<letter>letters?)|characters?|ones?|bit|part'
  of: '( (of|in|on) (my|the) $noun)?'
  be: '(is|are|was|were|should be|needs to be|to)( actually)?( an?)?'
  it: "(it|(my |the )?$noun)"
  more: "(there is|there's|$it (has|needs)|with|add|put|you (missed|forgot)) "
  instead: '( (and not|but not|not|instead of|rather than) (with |in )?$the(?P<drop>.+))?'
edits:
  - "(change |make )?(the )?((?P<last>last|final)|(?P<first>first))( (?P<count>\\S+))?( $unit)$of( $be)? (?P<add>.+?)$instead"
  - "(change |make )?(the )?((?P<last>last|final)|(?P<first>first)) (?P<count>\\S+)$of $be (?P<add>.+?)$instead"
  - "(change |make )?(the )?(?P<nth>\\S+)(?P<last> (to|from) (the )?(last|end)| last)? $unit$of( $be)? (?P<add>.+?)$instead"
  - "($it )?(should )?((?P<last>ends?|ending|finishes)|(?P<first>starts?|starting|begins?)) ((with|in) )?$the(?P<add>.+?)$instead"
  - "(the )?(?P<first>area code) $be (?P<add>.+?)$instead"
  - "$more?$the(?P<add>.+?) (between $the(?P<after>.+?) and|before) $the(?P<before>.+)"
  - "$more?$the(?P<add>.+?) after $the(?P<after>.+)"
  - "(?P<extra>add|you (missed|forgot)) $the(?P<add>.+?) (at|on|to) the ((?P<last>end)|(?P<first>start|beginning))"
  - "$the(?P<add>.+?) (at|on) the ((?P<last>end)|(?P<first>start|beginning))$of$instead"
  - "(change|replace) $the(?P<drop>.+?)$of (to|with|for) $the(?P<add>.+)"
  - "the (?P<drop>.+?)$of (is|should be) $the(?P<add>.+)"
  - "not $the(?P<drop>.+?) (but|it's|it is) $the(?P<add>.+)"
  - "$the(?P<add>.+?) (and not|but not|not|instead of|rather than) $the(?P<drop>.+)"
  - "(without|with no|no|there is no|there's no|drop|remove|take out) $the(?P<drop>[a-z]+( [a-z]+)?)(?P<extra>)$of"
