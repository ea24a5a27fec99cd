# The cards of a study.

goals:
  "*": You are going out to eat. Find a place that suits.

labels:
  food: Cooking
  area: Where
  pricerange: Budget
  restaurant: Restaurant
  detail: Also get its

values:
  detail: "{{ words.column[fills[0].value] }}"
