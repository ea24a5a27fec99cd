# A reservation holds seats at one restaurant for a time. The hours and the seats are in sql.yaml, under `sittings`.

transactions:
  reservation:
    task: book(table)
    plan: slots
    ask: [people, name, first_name, last_name]
    quantity: people
    most: 20
    reference: code
    diary: {name: tables, lookup: sittings, within: [restaurant], found_by: [food, area, pricerange], length: 90, every: 15, days_ahead: 365}
