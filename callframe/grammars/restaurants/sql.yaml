# How frames become SQL, for any database with the two tables of data/schema.sql.

names:
  food: SELECT food FROM restaurant UNION SELECT food FROM cuisine ORDER BY 1
  restaurant: SELECT name FROM restaurant ORDER BY 1

conditions:
  food: restaurant.food
  area: restaurant.area
  pricerange: restaurant.pricerange
  restaurant: restaurant.name

lookups:
  named:
    intent: request(restaurant)
    when: {restaurant: true}
    ignore: [food, area, pricerange]  # earlier wishes do not hide a restaurant that is asked for by name
    order: [name]
    select: &columns
      - restaurant.name
      - restaurant.name AS restaurant
      - restaurant.food
      - restaurant.area
      - restaurant.pricerange
      - restaurant.addr
      - restaurant.postcode
      - restaurant.phone

  restaurants: {intent: request(restaurant), select: *columns, order: [name]}

  # When tables can be reserved, and how many people can sit at once. Select columns here if your data has them.
  sittings:
    select:
      - restaurant.name AS restaurant
      - restaurant.name
      - restaurant.food
      - restaurant.area
      - restaurant.pricerange
      - restaurant.addr
      - restaurant.postcode
      - restaurant.phone
      - {table: restaurant, sql: "'daily 11am-11:30pm' AS hours"}
      - {table: restaurant, sql: 40 AS capacity}
    ignore: [diary_days]
