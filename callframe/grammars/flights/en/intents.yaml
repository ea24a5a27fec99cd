# A first guess at the intent, which the classifier starts from. docs/reference/grammars.md explains the patterns.

aliases:
  flight: request(flight)
  airfare: request(fare)
  airline: request(airline)
  aircraft: request(aircraft)
  capacity: request(capacity)
  airport: request(airport)
  city: request(city)
  flight_time: request(flight_time)
  flight_no: request(flight_number)
  day_name: request(days)
  meal: request(meal)
  restriction: request(restriction)
  ground_service: request(ground_service)
  ground_fare: request(ground_fare)
  distance: request(distance)
  quantity: request(quantity)
  abbreviation: explain(code)

lists:
  flight: [flight, flights]
  fare: [fare, fares, airfare, airfares, air fare, air fares]
  price: [price, prices, cost, costs, rate, rates, charge, charges, pricing]
  airline: [airline, airlines, air line, air lines, carrier, carriers]
  plane: [aircraft, aircrafts, plane, planes, airplane, airplanes, jet, jets, equipment]
  a_plane: [$aircraft, $aircraft_code, $manufacturer, turboprop]
  people: [people, passengers, persons, travelers]
  meal: [meal, meals, food, something to eat]
  dish: [breakfast, lunch, dinner, supper, snack, snacks]
  stop: [stops, stopovers, layovers]
  place: [$city, $airport, $airport_code, $state]
  code: [$airline_code, $airport_code, $fare_code, $restriction_code]
  ground:
    - ground (transportation | transport | travel | transit | service | services)
    - transportation | transport | rapid transit | public transit | subway | shuttle
    - limousine | limousines | limo | limos | taxi | taxis | cab | cabs | car | cars
  what_is: [what is, what are, define, explain, describe]
  number: [$number, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]  # some read as clock times
  go: [get, go, travel]
  elsewhere:
    - baggage | luggage | bag | bags | suitcase | suitcases | carry on | carry ons | boarding pass | check in
    - gate | terminal | status | delay | delays | delayed | cancelled | canceled | on time | missed | security
    - refund | upgrade | receipt | voucher | complaint | insurance | frequent flyer | confirmation | phone number
    - (cancel | change | confirm | pay for) my | (my | earn) (miles | points)
    - wifi | internet | movie | leg room | legroom | (window | aisle) seat | wheelchair | pet | pets | dog | cat
    - hotel | hotels | motel | restaurant | restaurants | cruise | weather | forecast | parking | lounge
    - passport | visa | what time is it | (train | bus | ferry) from $city to

rules:
  - request(ground_fare):
      - (<price> | <fare> | how much (is | are | for | does | do | would | will) | how expensive) ... <ground>
      - <ground> ... (<price> | <fare>)
      - (<price> | how much is) ... downtown
  - request(capacity):
      - how many (<people> | seats) ... (<plane> | <a_plane> | fit | hold | seat | carry)
      - (<plane> | <a_plane>) ... how many (<people> | seats)
  - request(distance):
      - (how long | how much time) ... (downtown | into town | into the city | <ground>)
  - request(ground_service):
      - how ((do | can | would | should) (i | you | we) | to) <go> ... downtown
      - (train | trains | bus | buses) ... (airport | $airport | downtown)
      - <ground> ... (hotel | terminal)
  - other:
      - <elsewhere>
  - request(airline):
      - (what | which | define) airline ... <code>
      - <start> what is airline
  - request(city):
      - (what | which) city ... <code>
  - request(aircraft):
      - (what | which) (type | kind | sort) of <plane>
  - explain(code):
      - (what does | what do | <start> does) ... (mean | stand for | designate | represent | signify | refer to)
      - <what_is> [the | a | an] (<code> | $aircraft_code) <end>
      - <what_is> [the] $restriction_code restriction
      - (meaning | definition | explanation) (of | for)
      - difference between ... (<code> | code | codes | class)
  - request(stops):
      - where (does | do | will) ... (stop | stop over | lay over) <end>

topics:
  request(flight):
    - <flight> | <airline> <flight> | nonstops | itinerary | itineraries
    - departures | arrivals | takeoffs | landings
    - flight number <number>
    - (<fare> | <price> | <meal> | ticket | jet) <flight>
    - ($airline | $airline_code) <airline>
    - (to | please) schedule
  request(fare):
    - <fare> | <price> | ticket | tickets | how much | how expensive
    - (<flight> | <airline> | plane) (<fare> | <price> | ticket | tickets)
  request(airline):
    - <airline> | (what | which) companies
    - who (flies | goes | serves | operates)
  request(aircraft):
    - <plane>
  request(capacity):
    - '[seating | passenger | <plane>] (capacity | capacities)'
    - (how many | number of) (<people> | seats)
  request(airport):
    - airports | (what | which) airport | airport (name | names) | (name | names) of [the] [$city] airport
    - (<what_is> | closest | nearest) [the] airport
  request(city):
    - cities | (what | which) (city | destinations) | where is | time zone | located
  request(flight_time):
    - '[<flight> | departure | arrival] (times | schedule | schedules | timetable)'
    - (departure | arrival | connection | the | what) time | when (does | do | is | will)
  request(flight_number):
    - flight (number | numbers)
  request(duration):
    - how long | how much time | duration | (flying | travel | elapsed) time
  request(days):
    - (what | which) (day | days) | days of the week
  request(meal):
    - '[in flight] <meal>'
    - (is | are) [there] [a | any] <dish> | (get | have) [a] <dish> on
  request(stops):
    - (how many | number of | what | which) <stop>
  request(class):
    - (what | which) (class | classes | cabins) | classes of service
  request(restriction):
    - '[<fare>] (restriction | restrictions)'
  request(ground_service):
    - <ground>
  request(distance):
    - how far | how close | how many miles | distance | distances | mileage
  request(quantity):
    - how many | [total] number of | count
  explain(code):
    - '[fare | fare basis | class | booking | meal | airline] (code | codes | abbreviation | abbreviations)'
    - (booking | fare) class | explain | define

joiners:
  - (and | and also | along with | as well as | plus) [the | their | its | all]

fallbacks:
  - request(flight):
      - fly | flies | flying | trip | trips | nonstop
      - <place> (to | and) <place>
      - from ... <place> ... to ... <place>
      - to <place> ... from <place>
      - (go | going | travel | traveling | leave | leaves | leaving | depart | departing | arrive | arriving | serve) ... <place>
  - request(airport):
      - (about | on | describe | regarding) [the] ($airport | $city airport)
  - request(aircraft):
      - <a_plane>
  - request(ground_service):
      - downtown | ground
