# How the database's names are said in French. An entry for a value that the database lacks is ignored.
# States and countries are said with their article, from which wording.yaml makes "du", "au" and "en".

names:
  city:
    # States that are also cities, since "Seattle Washington" is a route.
    drop: ['(?<= )(NEW YORK|WASHINGTON)$']
    optional: ['(?<=salt lake) city', '(?<=westchester) county']
    also:
      DETROIT: [Détroit]
      LAS VEGAS: [Las Vegas, Vegas]
      LOS ANGELES: [Los Angeles, L A]
      MINNEAPOLIS: [Minneapolis, Minneapolis Saint-Paul]
      MONTREAL: [Montréal, Montréal au Canada, Mtl]
      NEW ORLEANS: [Nouvelle-Orléans, La Nouvelle-Orléans]
      NEW YORK: [New York, New York City, NYC, NY, Newyork]
      PHILADELPHIA: [Philadelphie, Philly]
      PITTSBURGH: [Pittsburgh, Pittsburg]
      SAN FRANCISCO: [San Francisco, San Fran, SF]
      ST. PETERSBURG: [Saint-Pétersbourg, Saint Petersburg]
      TORONTO: [Toronto, Toronto au Canada]
      WASHINGTON: [Washington, Washington D C]
      WESTCHESTER COUNTY: [Westchester, comté de Westchester]
    say:
      DETROIT: Détroit
      MONTREAL: Montréal
      NEW ORLEANS: La Nouvelle-Orléans
      PHILADELPHIA: Philadelphie
      SAN JOSE: San José
      ST. LOUIS: Saint-Louis
      ST. PAUL: Saint-Paul
      ST. PETERSBURG: Saint-Pétersbourg
      WESTCHESTER COUNTY: Westchester

  city_and_code:
    drop: ['(?<= )(CA|DE|IL|LA|MA|ME|NE|OH|OK|ON|VA)$']  # as words, these do no harm after a city

  airport:
    drop: ['\bintl\.?$', '\bairport$']
    optional: ['\b(international|municipal)$', '^(greater|metropolitan|general)\b']
    keep_whole: [baltimore/washington]
    also:
      ATL: [Hartsfield, Hartsfield Jackson]
      BOS: [Logan, Boston Logan, Logan de Boston]
      BWI: [Baltimore Washington International]
      DAL: [Love Field, Dallas Love Field, Dallas Love]
      DCA: [Washington National, Reagan, Ronald Reagan, Reagan National]
      DFW: [Dallas Fort Worth]
      DTW: [Détroit Métro, Wayne County]
      HOU: [Hobby, Houston Hobby]
      IAD: [Dulles, Washington Dulles, Dulles de Washington]
      IAH: [Houston Intercontinental, Intercontinental, George Bush]
      JFK: [Kennedy, John F Kennedy, John Kennedy, New York Kennedy, New York J F K, New York JFK]
      LAS: [Harry Reid, McCarran, Las Vegas]  # so that "l'aéroport de Las Vegas" does not end at the code
      LGA: [La Guardia, LaGuardia, New York La Guardia]
      MDW: [Midway, Chicago Midway, Midway de Chicago]
      MSY: [Louis Armstrong]
      ORD: [O'Hare, Ohare, O Hare, Chicago O'Hare, O'Hare de Chicago]
      PHL: [Philadelphie International, Philadelphie]
      SAN: [Lindbergh Field, San Diego]
      SEA: [Sea Tac, Seatac]
      SJC: [San José Mineta, San José]
      STL: [Lambert, Lambert Field]
      YMX: [Mirabel]
      YUL: [Trudeau, Montréal-Trudeau, Pierre-Elliott-Trudeau, Dorval]
      YYZ: [Pearson, Lester Pearson, Toronto Pearson]
    say:
      MSY: Louis Armstrong
      PHL: Philadelphie International
      YUL: Montréal-Trudeau

  state:
    also:
      BC: [Colombie-Britannique]
      CA: [Californie]
      DC: [district de Columbia]
      FL: [Floride]
      GA: [Géorgie]
      HI: [Hawaï]
      LA: [Louisiane]
      NC: [Caroline du Nord]
      NM: [Nouveau-Mexique]
      PA: [Pennsylvanie]
      VA: [Virginie]
    say:
      AB: l'Alberta
      AK: l'Alaska
      AZ: l'Arizona
      BC: la Colombie-Britannique
      CA: la Californie
      CO: le Colorado
      DC: le district de Columbia
      FL: la Floride
      GA: la Géorgie
      HI: Hawaï
      IL: l'Illinois
      IN: l'Indiana
      KY: le Kentucky
      LA: la Louisiane
      MA: le Massachusetts
      MD: le Maryland
      MI: le Michigan
      MN: le Minnesota
      MO: le Missouri
      NC: la Caroline du Nord
      NJ: le New Jersey
      NM: le Nouveau-Mexique
      NV: le Nevada
      NY: l'État de New York
      OH: l'Ohio
      "ON": l'Ontario
      OR: l'Oregon
      PA: la Pennsylvanie
      PQ: le Québec
      QC: le Québec
      TN: le Tennessee
      TX: le Texas
      UT: l'Utah
      VA: la Virginie
      WA: l'État de Washington
      WI: le Wisconsin

  country:
    also:
      USA: [États-Unis, U S A]
    say:
      CANADA: le Canada
      USA: les États-Unis

  airline:
    drop: [',?\s*\b(inc|ltd)\b\.?']
    optional: ['\binternational$', '\b(air ?lines|airways|aviation|air system|air)$', '\b(german|belgian world|regional|international)$']
    keep_whole: [alpha, british, grand, precision, thai]
    also:
      AA: [American, American Airline]
      B6: [Jet Blue]
      DL: [Delta, Delta Airlines]
      MG: [M G M, M G M Grand, M G M Grand Air]
      NX: [Nationair, Nation Air]
      OO: [Sky West, Skywest]
      TW: [T W A, TWA, Trans World]
      US: [U S Air, US Air, U S Airways, US Airways]
      WN: [Southwest, South West]
      WS: [WestJet, West Jet]
      YX: [Midwest Express, Midwest]
    say:
      AA: American
      AS: Alaska Airlines
      B6: JetBlue
      CO: Continental
      CP: Canadian Airlines
      DL: Delta
      F9: Frontier
      HP: America West
      LH: Lufthansa
      MG: MGM Grand Air
      NW: Northwest
      TW: TWA
      UA: United
      US: US Air
      WN: Southwest
      WS: WestJet
      YX: Midwest Express

  aircraft:
    also:
      DHC7: [Dash sept]
      DHC8: [Dash huit]
      E175: [E175, "175"]
      L1011: [Tristar]
      "727": ["727", sept vingt-sept, sept deux sept]
      "737": ["737", sept trente-sept, sept trois sept]
      "747": ["747", sept quarante-sept, sept quatre sept]
      "757": ["757", sept cinquante-sept, sept cinq sept]
      "767": ["767", sept soixante-sept, sept six sept]
      "777": ["777", triple sept, sept sept sept, sept cent septante-sept]
      "787": ["787", Dreamliner, sept huit sept]

  manufacturer:
    also:
      AIRBUS INDUSTRIE: [Airbus]
      BOEING: [Boeing, Boeings]
      MCDONNELL DOUGLAS: [McDonnell Douglas, Douglas]
    say:
      AIRBUS INDUSTRIE: Airbus
      MCDONNELL DOUGLAS: McDonnell Douglas

  aircraft_model:
    drop: ['\(all[^)]*\)', '\b(passenger|industrie|series)\b', '[()]']

  time_zone:
    say:
      AKST: l'heure de l'Alaska
      CST: l'heure du Centre
      EST: l'heure de l'Est
      HST: l'heure d'Hawaï
      MST: l'heure des Rocheuses
      PST: l'heure du Pacifique

  transport:
    also:
      AIR TAXI OPERATION: [taxi aérien, taxis aériens, avion-taxi]
      LIMOUSINE: [limousine, limousines, limo, voiture avec chauffeur]
      RAPID TRANSIT: [transports en commun, métro, transport en commun, train, trains, transports publics, transport public, tramway, tram]
      RENTAL CAR: [voiture de location, location de voiture, voiture, voitures, voitures de location, location de voitures, véhicule, véhicules,
                   location de véhicule, location de véhicules, auto, autos, location d'auto, char]
      TAXI: [taxi, taxis]
    say:
      AIR TAXI OPERATION: taxi aérien
      LIMOUSINE: limousine
      RAPID TRANSIT: transports en commun
      RENTAL CAR: voiture de location
      TAXI: taxi

  airline_code: {spelled: true}
  airport_code: {spelled: true}
  aircraft_code: {spelled: true}
  fare_code: {spelled: true}
  restriction_code: {spelled: true}
  meal_code: {spelled: true}
  day_code: {spelled: true}
  other_code: {spelled: true}
