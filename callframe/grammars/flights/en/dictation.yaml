# Said alone when the name was asked for, these still speak of the trip.
unlikely: [economy, business, premium, nonstop, direct, roundtrip, oneway, return, returning, flight, flights, fare, fares, ticket, tickets,
           passengers, baggage, luggage, bags, wifi, refund, delta, united, american, southwest, jetblue, frontier, spirit, continental, lufthansa]
introductions: ["(the )?(last )?name (on|for) the (booking|reservation|ticket) (is|should be)", "(the )?passenger('s name)? is"]
