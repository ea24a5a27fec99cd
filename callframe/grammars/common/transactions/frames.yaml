# What callers can say about any transaction. A frame takes it up by listing `transacting` among its cases.

slots:
  name: {type: text}
  phone: {type: phone}  # these three need no cases: a form that asks for one takes it
  postcode: {type: postcode}
  email: {type: email}
  code: {single: true}
  every: {type: signal}  # the caller wants several bookings cancelled
  move: {type: signal}  # the caller wants a booking changed, and has not said that of a value

cases:
  transacting:
    - name: name_is <unknown|person>
    - name: no correction? <person> $
    - name: reference filler? <person> $
    - code: <reference>
    - command: <abandon> = abandon
    - command: <code_again> = code_again
    - every: cancel <every_booking> = yes
    - goal: <cancel> = cancel
    - move: <move> = move
    - goal: "!cancel|move ... <find_booking> = find"
    - goal: "!not ... <book> = book"
    - change: change <name_word> = name
    - change: <name_word> change = name
    - change: <name_is> change|not = name
    - change: ^ no? <name_word> $ = name

form_words: [book, find_booking, move, cancel, every_booking, abandon, name_word, name_is, person, booking_word, code_again, reference]
