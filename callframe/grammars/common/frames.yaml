# What callers can say in any domain. A signal is heard by the dialog rules and is never kept in the context.

slots:
  answer: {type: signal}
  command: {type: signal}
  pick: {type: signal}
  shift: {type: signal}
  amend: {type: signal}
  widen: {type: signal}  # the turn's values are alternatives to those held, as in "or Delta"
  removal: {type: signal}  # the value beside it is taken out, as in "forget Saturday"
  change: {type: signal}  # a slot that the caller wants to give again
  goal: {type: signal}
  remark: {type: signal}  # it is replied to only if the turn holds nothing else
  beyond: {type: signal}  # something that the domain knows it cannot serve

cases:
  control:
    - command: <goodbye> = goodbye
    - command: ^ <help> $ = help
    - command: <repeat> = repeat
    - command: ^ <which> $ = repeat
    - command: <start_over> = start_over
    - command: ^ no? <go_back> $ = go_back
    - command: <never_mind> = never_mind
    - command: ^ yes? <more> $ = more
    - command: ^ <stop> $ = stop
    - command: <slower> = slower
    - command: <so_far> = so_far
    - command: <agent> = agent
    - command: ^ hello? <anyone_in> $ = agent
    - command: <who_is_this> = who_is_this
    - command: ^ <how_are_you> $ = how_are_you
    - command: ^ yes|no? <hold_on> $ = hold_on
    - command: ^ <hello> $ = hello
    - answer: ^ no? <indifferent|any> one? $ = any
    - answer: ^ <no> = no
    - answer: yes ... <no> = no
    - answer: "!no|not ... <yes=approval> = yes"
    - answer: ^ <yes> = yes
    - command: ^ <thanks> $ = thanks
    - remark: <undecided> = undecided
    - remark: ^ <sorry> $ = puzzled
    - pick: <position> one
    - pick: <nth> one $
    - pick: ^ <nth> one
    - pick: <result_number>
    - pick: ^ <position> $
    - pick: <that_one> = it
    - amend: <correction> = correction
    - amend: <instead> = instead
    - removal: <removing=open> = open
    - removal: <removing> = after
    - removal: taking ... <taken_out> $ = before

always: [control]
harmless: [filler, article, and, or, in, of, between, with, is, which, where, when, any, each, one, no, yes, hello, thanks, that_one, more, instead, correction,
           hold_on, help, how_are_you]
dangling: [and, or, not, article, relation, in, of, between, with, but]
