# How the facts that identify a caller are heard in English. Letters and lead-ins are in dictation.yaml.
# Words are in lower case and without accents.

# Phrases, as regular expressions. A caller who says one of these is asked who they are.
to_be_identified:
  - "(identify|verify|authenticate) (me|myself|my (identity|account|details))|(log|sign) me in|(be|get) (identified|verified)|prove who i am"
gives_fact:
  - "(and )?my (date of birth|birth ?date|birthday|dob|post ?code|postal code|zip( code)?|(customer|account|member|membership|patient|client) (number|id))( is|'s)"
  - "(and )?(i was born|date of birth is|post ?code is|postal code is|zip( code)? is)"
# A name is left out of the question that waits, but many give theirs who want nothing private.
gives_name: ["(and )?my (full )?name( is|'s)|this is(?! (about|regarding|for|my|the|an?) )"]
# How a request begins. It ends a fact that came unasked, and is no answer when one was asked for.
requests:
  - "(where|what|when|which|who|how)('s)?|(has|have|is|are|was|did|does|do|can|could|will) (my|our|the|it|you|i|we|there|order)"
  - "i('d| would) like|i (want|need|wonder)|i('m| am| was) (calling|wondering|looking)|(please )?(tell|give) me"
asks_why:
  - "why do (you|i)|what for|what do you need|i (don't|do not|can't|cannot) (know|remember|have|find)|i (forgot|forget)|i'm not sure"
# These say what the fact is, and are no part of it.
labels:
  - "(my |the |our )?(date of birth|birth ?date|birthday|post ?code|postal code|zip( code)?|e ?-?mail( address)?)( is|'s)?"
  - "(my |the |our )?((customer|account|member|membership|patient|client|order|reference|phone|telephone|mobile|cell) )?number( is|'s)?"
  - "i was born( on| in)?|born( on| in)?|it is|it's|that is|that's|uh+m+|um+|erm|please|thank you|thanks"

# What a recogniser writes for a digit or a letter that is said alone. It writes some digits as Roman numerals.
digits: {oh: 0, o: 0, nought: 0, won: 1, to: 2, too: 2, tree: 3, free: 3, for: 4, fore: 4, v: 5, ate: 8}
letters: {zed: z, zee: z, said: z, haitch: h, and: "n", in: "n", an: "n", am: m, hey: a, he: e, okay: k, ok: k, our: r, or: r,
          cue: q, pee: p, ess: s, yes: s, eff: f, ell: l, vee: v, we: v}
confused: [bcdegptvz, fsx, mn, gj, ajk, ah8, ae, qu2, airy, lo, o0, ro]  # each with the others of its group
ordinal_endings: [st, nd, rd, th]
within_numbers: [and]  # two thousand and five
within_dates: [the, of, "on", in, and, slash, dash, dot, stroke, year]
day_first: [of]  # the fifth of the second
within_addresses: [at, dot, point, period, dash, hyphen, underscore]

# Names that come to the same text by these rules, in order, sound alike.
sounds:
  - ["^mac(?=[^aeiouhk])", mc]
  - ["^kn", "n"]
  - ["^wr", r]
  - ["^ch(?=[lr])", k]
  - ["(?<=^ste)ph", v]
  - [ph, f]
  - ["^th(?=om|er)", t]
  - ["(?<=[aeiou])gh", ""]
  - ["g(?=e[^r]|ill|y)", j]
  - ["c(?=[eiy])", s]
  - ["s?ch|sh", "S"]
  - [th, "T"]
  - ["ck|c|q", k]
  - [x, ks]
  - [z, s]
  - ["(?<=.)h", ""]
  - ["(?<=m)p(?=s)|(?<=m)b$", ""]
  - ["(?<=.)ar(?=[^aeiouy])", o]  # as many say it, with no R
  - ["(.)\\1+", "\\1"]
  - ["(?<=..[^aeiouy])s$", ""]
  - ["(?<=..[^aeiouy])e(?=s?$)", ""]
  - ["(?<=.[^aeiouy])[aeiouy]+(?=[^aeiouy]s?$)(?<=...)", "@"]  # a last syllable is seldom stressed
  - ["(?:ey|ie|ei|ea|y|i)$", i]
  - ["a[iy]", a]
  - ["e[ai]|ie", e]
  - ["oa|oe|ow$", o]
  - ["y", i]
