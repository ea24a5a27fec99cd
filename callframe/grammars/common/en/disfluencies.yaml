# The words from which the clausifier's training speech is generated, in normalised form. They are model-written.
# A domain's file of the same name adds to these lists.

# Said between a slip and its correction.
editing_terms:
  - i mean
  - i meant
  - sorry
  - i am sorry
  - sorry i mean
  - sorry i meant
  - oh sorry
  - oops
  - excuse me
  - pardon me
  - my mistake
  - correction
  - or rather
  - wait
  - wait no
  - oh wait
  - hold on
  - hang on
  - no wait
  - no sorry
  - sorry no
  - no i mean
  - no i meant
  - no i said
  - no actually
  - actually no
  - make that
  - make it
  - no make that
  - no make it
  - no wait make that
  - actually make that
  - actually make it
  - sorry make that
  - let us make that
  - change that to
  - scratch that
  - that should be
  - i should say

# Editing terms that often mean something else ("no stops"). They only ever correct an entity.
doubtful_terms: [no, no no, oh no, nope, actually]

# Said to gain time. List nothing that could be an answer, such as "okay".
discourse_markers: [well, you know, let me see, let us see, let me think, anyway, basically]

# Phrases in which a word from the lists above is meant.
set_phrases: [as well, as well as, very well, do you know, if you know]

# What may join two requests.
conjunctions: [and, and also, and then, also, but, plus, then, so]

# How requests begin. A speaker may break off anywhere in one, so list no word that narrows a question.
openings:
  - i want to
  - i want a
  - i need to
  - i need a
  - i would like to
  - i would like a
  - i would like to see the
  - i want to know
  - i want to go
  - i am looking for a
  - i am trying to
  - i was wondering if
  - we need to
  - can you give me
  - can you show me
  - can you tell me
  - can i get a
  - could you give me the
  - could i have
  - would you
  - will you
  - do you have
  - does it
  - show me the
  - give me the
  - tell me about
  - tell me what
  - tell me which
  - tell me how
  - tell me when
  - show me what
  - list the
  - find me a
  - please show me
  - what is the
  - what are the
  - which is the
  - how do i
  - is there a
  - are there any

# Words that may begin a second request, whatever follows them.
question_words: [what, which, how, when, where, who]

# Words that mean something when said twice ("one one two", "a a"), so a repeat is no stutter.
meant_twice: [zero, oh, one, two, three, four, five, six, seven, eight, nine,
  a, b, c, d, e, f, g, h, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  alpha, bravo, charlie, echo, foxtrot, golf, hotel, india, juliet, kilo, lima, mike, oscar, papa, quebec, romeo, sierra,
  tango, uniform, victor, whiskey, yankee, zulu]
