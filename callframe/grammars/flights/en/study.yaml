# The cards of a study. Only these requests and slots make one.

goals:
  "*": ""
  request(flight): You have a trip to make. Find out which flight would suit.
  request(fare): You are planning a budget. Find out what this trip costs.
  request(airline): Find out who you could fly with.
  request(ground_service): You will land without a car. Find out how to get into town.

labels:
  "*": ""
  origin: From
  destination: To
  via: By way of
  date: Day
  depart_time: Take-off
  arrive_time: Landing
  airline: Carrier
  routing: Route
  cabin: Seat
  trip: Ticket
  price: Budget
  meal: On board
  order: Preference
  city: City
  airport: Airport

values:
  price: "{{ bounds(fills) }}"
  meal: "{{ 'a meal' if fills[0].value == 'some' else value_of(fills[0]) }}"
