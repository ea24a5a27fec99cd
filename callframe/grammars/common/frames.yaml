# What callers can say in any domain. A signal is heard by the dialog rules and is never kept in the context.

slots:
  answer: {type: signal}
  command: {type: signal}
  pick: {type: signal}
  beyond: {type: signal}  # something that the domain knows it cannot serve

cases:
  control:
    - command: <goodbye> = goodbye
    - command: ^ <help> $ = help
    - command: <repeat> = repeat
    - command: <start_over> = start_over
    - command: ^ no? <go_back> $ = go_back
    - command: ^ yes? <more> $ = more
    - command: ^ <stop> $ = stop
    - command: ^ <hello> $ = hello
    - answer: ^ <no> = no
    - answer: ^ <yes> $ = yes
    - command: ^ <thanks> $ = thanks
    - pick: <position> one
    - pick: ^ <position> $
    - pick: <that_one> = it

always: [control]
harmless: [filler, article, and, or, in, of, between, with, is, which, where, when, any, each, one, no, yes, hello, thanks, that_one, more]
dangling: [and, or, not, article, relation, in, of, between, with]
