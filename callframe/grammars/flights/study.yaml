# What the cards of a study need in every language.

always: {request(airline): [origin, destination]}
identified_by: {fares: fare_id, ground: city_name}
