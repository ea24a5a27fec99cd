# Finding a restaurant, and asking about the one that was offered.

slots:
  food: {single: true}
  area: {single: true}
  pricerange: {single: true}
  name: {single: true}
  detail: {type: signal}  # a column of the offered restaurant that the caller wants to hear
  alternative: {type: signal}  # "anything else", and the "how about" before a new wish
  is_food: {type: signal}  # these three check the offered restaurant: "is it cheap?"
  is_area: {type: signal}
  is_pricerange: {type: signal}

groups:
  whatever: [any_value, no_matter]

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
    - name: <restaurant>
    - food: "!food ... <unknown> food_word ... !food"

  questions:
    - detail: <phone_word> = phone
    - detail: <address_word> = addr
    - detail: <postcode_word> = postcode
    - detail: "!area|@area ... <area_word> ... !area|@area = area"
    - detail: "!pricerange|@pricerange ... <price_word> ... !pricerange|@pricerange = pricerange"
    - detail: "!food|@food ... <cuisine_word> ... !food|@food = food"
    - detail: which <food_word> = food
    - detail: <name_word> = name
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

  refusing:
    - beyond: <beyond>

frames:
  request(restaurant):
    cases: [checking, wishes, questions, manners]

always: [refusing]
default: request(restaurant)

infer:
  - request(restaurant): [restaurant_word]

harmless: [restaurant_word, food_word, cuisine_word, area_word, price_word, town, serve, how_about, does_it, any_value, gratitude]
topical: [restaurant_word, restaurant, food, food_word, cuisine_word, area, pricerange]
dangling: [serve, how_about]
