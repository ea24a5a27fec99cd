# Finding a restaurant, asking about the one that was offered, and reserving a table.

slots:
  food: {single: true}
  area: {single: true}
  pricerange: {single: true}
  restaurant: {single: true}
  name: {split_into: [first_name, last_name], opens: book(table)}
  first_name: {type: text}
  last_name: {type: text}
  detail: {type: signal}  # a column of the offered restaurant that the caller wants to hear
  alternative: {type: signal}  # "anything else", and the "how about" before a new wish
  is_food: {type: signal}  # these three check the offered restaurant: "is it cheap?"
  is_area: {type: signal}
  is_pricerange: {type: signal}

groups:
  whatever: [any_value, no_matter]
  asking: [phone_word, address_word, postcode_word, beyond, open_word]
  searching: [food, area, pricerange, food_word, cuisine_word, area_word, price_word, phone_word, address_word, postcode_word, beyond, open_word]

cases:
  checking:
    - is_food: does_it ... <food>
    - is_area: does_it ... <area>
    - is_pricerange: does_it ... <pricerange>

  wishes:
    - area: <whatever> area_word = any
    - area: area_word <no_matter> = any
    - pricerange: <whatever> price_word = any
    - pricerange: price_word <no_matter> = any
    - food: <whatever> food_word|cuisine_word = any
    - food: food_word|cuisine_word <no_matter> = any
    - area: ^ <anywhere> $ = any
    - area: <anywhere> = any
    - food: <food>
    - area: <area>
    - pricerange: <pricerange>
    - restaurant: <restaurant>
    - food: "!food ... <unknown> food_word ... !food"

  questions:
    - detail: <phone_word> = phone
    - detail: <address_word> = addr
    - detail: <postcode_word> = postcode
    - detail: "!area|@area ... <area_word> ... !area|@area = area"
    - detail: "!pricerange|@pricerange ... <price_word> ... !pricerange|@pricerange = pricerange"
    - detail: "!food|@food ... <cuisine_word> ... !food|@food = food"
    - detail: which <food_word> = food
    - detail: <called> = name
    - alternative: <something_else> = other
    - alternative: ^ <something_else> = other
    - alternative: <how_about> ... !phone_word|address_word|postcode_word = other

  manners:
    - answer: <no_matter> = any
    - answer: ^ <any_value> $ = any
    - command: ^ <hello> = hello
    - command: <gratitude> $ = thanks
    - command: <gratitude> ... goodbye = thanks
    - command: gratitude ... <goodbye> = goodbye

  reserving:
    - detail: <phone_word> !size|slot_party|swapped_for = phone
    - detail: <address_word> = addr
    - detail: <postcode_word> = postcode
    - restaurant: <restaurant>
    - amend: <instead|correction> no? for_word? slot_party|size = instead
    - people: for_word|party_of|seating_for|swapped_for|correction|instead <slot_party>
    - people: <size> diners
    - people: seating_for|party_of <size>
    - people: <several> slot_time=hour
    - people: table_word for_word|of <size>
    - people: for_word <size> in? slot_date|slot_time
    - people: for_word <size> for_word slot_clock
    - people: "!for_word <size> for_word slot_date|slot_time"
    - people: ^ no|yes? no? instead|correction? for_word? <size> instead? $
    - time: for_word <slot_clock> for_word slot_party|size
    - time: <slot_clock=minute>
    - people: for_word <size=1> $
    - people: <slot_party>
    - people: <size>

  # A booking can find its restaurant on the way.
  finding:
    - food: <food>
    - area: <area>
    - pricerange: <pricerange>
    - alternative: <something_else> = other
    - alternative: <how_about> article? food|area|pricerange = other
    - detail: which <food_word|cuisine_word> = food

  refusing:
    - beyond: restaurant <open_word>
    - beyond: <beyond>

frames:
  request(restaurant):
    cases: [checking, wishes, questions, manners]
  book(table):
    sticky: true
    cases: [checking, reserving, choosing, finding, transacting, manners]
    harmless: [about_slots, table_word, diners, seating_for, for_word, party_of, restaurant_word, food_word, area_word, price_word, town, serve, how_about, does_it]

always: [refusing]
default: request(restaurant)

infer:
  - book(table): [book|cancel|move|find_booking|table_word|slot_noun|party_of|name_is]
  - book(table):
      - "!searching ... slot_date|slot_time|slot_party|slot_clock=minute ... !searching"
      - "!searching|unknown ... no|yes|article|correction|instead|filler several ... !searching|unknown"
      - "!asking ... !serve slot_date|slot_party !food_word ... !asking"  # not "Christmas food"
      - size diners
      - "!searching ... for_word|seating_for several ... !searching"
  - request(restaurant): [restaurant_word]

harmless: [restaurant_word, food_word, cuisine_word, area_word, price_word, town, serve, how_about, does_it, any_value, gratitude]
topical: [book, table_word, restaurant_word, restaurant, food, food_word, cuisine_word, area, pricerange]
dangling: [serve, how_about]
