# Said alone when the name was asked for, these still speak of the trip.
unlikely: [economie, economique, eco, affaires, premiere, direct, aller, retour, vol, vols, tarif, tarifs, billet, billets, passagers, bagages, wifi,
           delta, united, american, southwest, jetblue, frontier, spirit, continental, lufthansa]
introductions: ["le nom (sur|pour|de) (la reservation|le billet) (est|c'est)", "(le passager|la passagere) (est|s'appelle)"]
