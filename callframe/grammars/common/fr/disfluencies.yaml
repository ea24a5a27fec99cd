# The words from which the clausifier's training speech is generated, in normalised form ("je ai" is "j'ai").
# They are model-written. A domain's file of the same name adds to these lists.

# Said between a slip and its correction.
editing_terms:
  - pardon
  - non pardon
  - pardon non
  - oh pardon
  - desole
  - non desole
  - excusez moi
  - non excusez moi
  - oups
  - je veux dire
  - je voulais dire
  - pardon je veux dire
  - non je veux dire
  - non je voulais dire
  - non je ai dit
  - et puis non  # "et" has to be in a term or an opening, or it would be taken for part of a number
  - ou plutot
  - non plutot
  - enfin
  - enfin non
  - enfin plutot
  - enfin je veux dire
  - attendez
  - non attendez
  - attendez non
  - non en fait
  - en fait non
  - non finalement
  - je me trompe
  - je me suis trompe
  - je corrige
  - correction
  - mettez plutot
  - non mettez plutot
  - disons plutot

# Editing terms that often mean something else. They only ever correct an entity.
doubtful_terms: [non, non non, oh non, nan]

# Said to gain time. List nothing that could be an answer, such as "d'accord".
discourse_markers: [ben, bon ben, alors, voyons, voyons voir, vous savez, comment dire, du coup, bref]

# Phrases in which a word from the lists above is meant.
set_phrases: [ou alors, vous savez si, est ce que vous savez, non stop, et non]

# What may join two requests.
conjunctions: [et, et aussi, et puis, et ensuite, aussi, mais, puis, ensuite, et sinon]

# How requests begin. A speaker may break off anywhere in one, so list no word that narrows a question.
openings:
  - je veux
  - je veux un
  - je voudrais
  - je voudrais un
  - je voudrais savoir
  - je voudrais aller
  - je aimerais
  - je aimerais savoir
  - je souhaite
  - je ai besoin de
  - je cherche un
  - je dois
  - il me faut un
  - nous voudrions
  - pouvez vous me donner
  - pouvez vous me dire
  - pourriez vous me indiquer
  - vous pouvez me dire
  - est ce que vous avez
  - est ce que il y a
  - que est ce que vous avez comme
  - est ce que je peux
  - avez vous un
  - montrez moi les
  - donnez moi les
  - indiquez moi les
  - dites moi
  - trouvez moi un
  - quel est le
  - quelle est la
  - quels sont les
  - quelles sont les
  - comment je fais pour
  - y a t il un
  - y a t il des

# Words that may begin a second request, whatever follows them.
question_words: [quel, quelle, quels, quelles, combien, comment, quand]

# Words that mean something when said twice ("un un deux", "à A", "vous vous"), so a repeat is no stutter.
meant_twice: [zero, un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze, treize, quatorze, quinze, seize,
  vingt, trente, quarante, cinquante, soixante, cent, nous, vous,
  a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
  alpha, bravo, charlie, echo, foxtrot, golf, hotel, india, juliette, kilo, lima, mike, oscar, papa, quebec, romeo, sierra,
  tango, uniforme, victor, whisky, yankee, zoulou]
