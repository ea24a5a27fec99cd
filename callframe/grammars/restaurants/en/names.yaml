# How the database's names are said in English. An entry for a value that the database lacks is ignored.

names:
  food:
    also:
      asian oriental: [asian oriental, oriental, asian, pan asian]
      barbecue: [barbecue, barbeque, b b q]
      barbeque: [barbecue, barbeque, b b q]
      gastropub: [gastro pub, gastropub, pub]
      north american: [north american, american]
      seafood: [seafood, sea food, fish]
      steakhouse: [steak house, steakhouse, steak]
      vegetarian: [vegetarian, veggie]
  restaurant:
    optional: ['^the\b', '\brestaurant$']
    keep_whole: [j]
