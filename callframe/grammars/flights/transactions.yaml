# A booking is of the flights that the search finds, one or two. Its rules are the common ones, and some in dialog.yaml.

transactions:
  booking:
    task: request(flight)
    plan: rows
    reference: code
    quantity: passengers
    defaults: {passengers: 1, cabin: ECONOMY}
    priced_by: [cabin, fare_code]
    limit: price
    one_item: {trip: one_way}
    two_items: {trip: round_trip}
    price: fare_to_book
    stock: seats_to_book
    days_until: days_ahead
    span: stay
    listed_as: legs
