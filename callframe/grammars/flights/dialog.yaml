# What each kind of request needs. The rules themselves are the common ones.

subject: [origin, destination]
identity: flight_id
passing: [count, tally, codes, also]

tasks:
  request(flight): &flights
    needs: [origin, destination]
    enough: [flight_number, flight_id, either_end, count]
    narrow:
      depart_time: {column: departure_time, step: 300}
      arrive_time: {column: arrival_time, step: 2400}  # never asked for, but it finds the nearest arrival
      airline: {column: airline_code}
    relax: &relax [depart_time, arrive_time, price, duration, meal, aircraft, manufacturer, build, via, routing, stops, schedule,
                   airline, cabin, fare_code, restriction, trip, date, arrive_date, flight_number]
    second_leg:
      when: [return_date, return_time, return_to]
      rename: {origin: destination, destination: origin, return_date: date, return_time: depart_time, return_to: destination}
      keep: [airline, routing, stops, cabin, trip, order, price, fare_code, count]
  request(flight_time): *flights
  request(flight_number): *flights
  request(duration): *flights
  request(days): {needs: [origin, destination], enough: [flight_number, flight_id]}
  request(stops): {needs: [origin, destination], enough: [flight_number, flight_id]}
  request(fare):
    needs: [origin, destination]
    enough: [flight_number, flight_id, either_end, count, order]
    relax: *relax
    implies: &round_trip
      return_date: {trip: round_trip}
      return_time: {trip: round_trip}
      return_to: {trip: round_trip}
  request(airline): {implies: *round_trip}
  request(aircraft): {passing: [aircraft, manufacturer, build, seats]}
  request(capacity): {passing: [aircraft, manufacturer, build, seats]}
  request(meal): {passing: [meal]}
  request(class): {passing: [fare_code]}
  request(restriction): {passing: [restriction]}

  request(ground_service): &in_town
    aside: true
    needs: [city]
    enough: [airport]
    borrow: {city: [city, destination]}
  request(ground_fare): *in_town
  request(distance): *in_town
  request(airport): {aside: true}
  request(city): {aside: true}
  explain(code): {aside: true}
