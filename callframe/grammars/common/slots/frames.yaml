# What callers can say about a time in a diary. A frame takes it up by listing `choosing` among its cases, and `about_slots` as harmless.
# The domain's entities.jsgf declares slot_date, slot_time, slot_clock and slot_party, from slots.jsgf.

slots:
  date: {type: date, time: time, near: true}
  time: {type: time}
  people: {type: number, single: true, adds: true}
  step: {single: true}  # a wish that counts from the times just heard, such as later
  option: {single: true}  # the place of one of them
  another: {single: true}  # a slot that should have some other value
  offset: {single: true}  # so many minutes from the time just heard
  length: {single: true}  # in minutes
  cheapest: {single: true}
  slot_price: {type: signal}
  slot_list: {type: signal}  # a choice whose values the caller wants to hear
  slot_many: {type: signal}  # the caller wants more than one booking
  no_code: {type: signal}
  pointing: {type: signal}  # keeps "the third one" from being one o'clock
  # The diary's own notes.
  diary_days: {}
  slot: {}
  _offer: {}
  _former: {}
  _rank: {}
  _after: {}
  _before: {}
  _not_at: {}

groups:
  place_in_list: [position, nth=3]
  about_slots: [slot_noun, vacant, visit, slot_filler, slot_works, slot_day_word, slot_time_word, staff_title, change, too, but, another_one, whether]

cases:
  choosing:
    - move: find_booking ... <move_it_to> = move
    - move: <find_booking> ... slot_step|slot_offset = move
    - move: can_not_do ... <instead> = move
    - command: <when_was_that> = so_far
    - no_code: <no_code>
    - slot_many: <slot_several> = yes
    - pointing: article slot_date|slot_time=period <one> = one
    - move: <move> slot_way = move
    - step: move <slot_way> ... !slot_date
    - offset: <slot_offset>
    - length: <slot_length>
    - people: <slot_party>
    - people: party_of <slot_number>
    - step: <slot_step>
    - date: any slot_day_word|slot_time_word|slot_time but <slot_date> = not
    - date: any_slot but <slot_date> = not
    - time: any slot_day_word|slot_time_word but <slot_time|slot_clock> = not
    - time: any_slot but <slot_time|slot_clock> = not
    - date: any <slot_day_word> = any
    - date: indifferent which? <slot_day_word> = any
    - date: <slot_day_word> indifferent = any
    - time: any <slot_time_word> = any
    - time: indifferent which? <slot_time_word> = any
    - time: <slot_time_word> indifferent = any
    - time: <any_slot> = any
    - time: ^ <when> ... vacant|visit|slot_works = any
    - date: ^ which <slot_day_word> !indifferent = any
    - change: change <slot_day_word> = date
    - change: <slot_day_word> change = date
    - change: ^ no? <slot_day_word> $ = date
    - step: change <slot_time_word> = other_time
    - step: <slot_time_word> change = other_time
    - step: ^ no? <slot_time_word> $ = other_time
    - step: ^ yes|no? <more> $ = later
    - date: <slot_date> no_use = not
    - time: <slot_time> no_use = not
    - date: can_not_do <slot_date> = not
    - time: can_not_do <slot_time> = not
    - answer: <no_use> = no
    - option: <place_in_list> one|slot_noun|slot_time_word !vacant
    - option: ^ <place_in_list> $
    - option: no|yes|book|instead|correction <place_in_list> $
    - option: ^ <place_in_list> yes|instead $
    - pointing: "@option <one> = one"
    - option: <result_number>
    - option: <slot_place>
    - step: <slot_rank>
    - time: <slot_clock> one|slot_noun
    - time: slot_date|slot_time <slot_clock>
    - time: <slot_clock> in? slot_date|slot_time=period
    - slot_price: <slot_cost> = asked
    - date: <slot_date>
    - date: ^ <early_day> $  # where a day was asked for
    - time: <slot_time>
    - time: <slot_clock=minute>
    - time: ^ <slot_clock> $
    - time: ^ no|yes|instead|correction|book <slot_clock> $
    - time: ^ no instead|correction <slot_clock> $
    - time: ^ <slot_clock> instead|yes $

form_words: [when_was_that, no_code, slot_several, slot_way, slot_offset, slot_length]
