# What is talk, and what is not, when the subject is flying.

requests:
  - (un vol | les vols) (de | d' | pour)
padding:
  - (mon | notre) vol (de | d') _ [_] a été annulé
story:
  - <start> [<link>] (mon | notre) vol a été annulé <end>
conditions:
  - (voler | vole | voyager | voyage) (avec | sur)
wishes: []
