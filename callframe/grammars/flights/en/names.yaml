# How the database's names are said in English. An entry for a value that the database lacks is ignored.

names:
  city:
    optional: ['(?<=salt lake) city', '(?<=westchester) county']
    also:
      CHICAGO: [Chicago, Chi-town, the Windy City]
      DELHI: [Delhi, New Delhi]
      KUALA LUMPUR: [Kuala Lumpur, K L, KL]
      LONDON: [London, London England, London U K, London UK]
      MEXICO CITY: [Mexico City, Ciudad de Mexico, C D M X, CDMX]
      NEW DELHI: [New Delhi, Delhi]
      NEW ORLEANS: [New Orleans, the Big Easy]
      RIO DE JANEIRO: [Rio de Janeiro, Rio]
      SAN DIEGO: [San Diego, S D, SD]
      DALLAS: [Dallas]
      FORT WORTH: [Fort Worth]
      LAS VEGAS: [Las Vegas, Vegas]
      LOS ANGELES: [Los Angeles, L A, LA]
      MINNEAPOLIS: [Minneapolis, Minneapolis Saint Paul, the Twin Cities]
      MONTREAL: [Montreal, Montreal Canada]
      NEW YORK: [New York, New York City, N Y C, NYC, N Y, NY, the Big Apple]
      PHILADELPHIA: [Philadelphia, Philly]
      SAN FRANCISCO: [San Francisco, San Fran, Frisco, S F, SF]
      ST. PETERSBURG: [Saint Petersburg, Saint Pete]
      TORONTO: [Toronto, Toronto Canada]
      WASHINGTON: [Washington, Washington D C, D C]
    say:
      ST. LOUIS: Saint Louis
      ST. PAUL: Saint Paul
      ST. PETERSBURG: Saint Petersburg

  city_and_code:
    drop: ['(?<= )(HI|ID|IN|ME|OH|OK|ON|OR)$']  # as words, these do no harm after a city
    also:
      NEW YORK: [New York City NY, NYC NY]

  airport:
    drop: ['\bintl\.?$', '\bairport$']
    optional: ['\b(international|municipal)$', '^(greater|metropolitan|general)\b']
    keep_whole: [baltimore/washington]
    also:
      ATL: [Hartsfield, Hartsfield Jackson, Atlanta International]
      BOS: [Logan, Boston Logan, Boston International]
      BWI: [Baltimore Washington International, Baltimore Washington Airport]
      DAL: [Love Field, Dallas Love Field, Dallas Love]
      DCA: [Washington National, National Airport, Reagan, Reagan National]
      DEN: [Denver International]
      DFW: [Dallas Fort Worth]
      DTW: [Detroit Metro, Detroit Metropolitan, Wayne County]
      HOU: [Hobby, Houston Hobby]
      IAD: [Dulles, Washington Dulles]
      IAH: [Houston Intercontinental, Intercontinental, Bush Intercontinental]
      JFK: [Kennedy, John F Kennedy, New York Kennedy, New York J F K]
      LGA: [La Guardia, LaGuardia, New York La Guardia]
      MDW: [Midway, Chicago Midway]
      ORD: [O'Hare, Ohare, Chicago O'Hare]
      SAN: [Lindbergh Field, San Diego International]
      SEA: [Sea Tac, Seatac]
      STL: [Lambert, Lambert Field]
      YYZ: [Pearson, Lester Pearson, Toronto Pearson, Toronto International]

  state:
    also:
      WA: [Washington State]
      NY: [New York State]

  country:
    also:
      USA: [the United States, the U S A]
    say:
      USA: the United States

  airline:
    drop: [',?\s*\b(inc|ltd)\b\.?']
    optional: ['\binternational$', '\b(air ?lines|airways|aviation|air system|air)$', '\b(german|belgian world|regional|international)$']
    keep_whole: [alpha, british, grand, precision, thai]
    also:
      B6: [Jet Blue]
      MG: [M G M, M G M Grand, M G M Grand Air]
      NX: [Nationair, Nation Air]
      OO: [Sky West, Skywest]
      TW: [T W A, TWA, Trans World]
      US: [U S Air, US Air, USA Air, U S Airways, US Airways]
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
      DHC7: [Dash seven]
      DHC8: [Dash eight]
      L1011: [Tristar]
      "787": [Dreamliner]

  manufacturer:
    also:
      AIRBUS INDUSTRIE: [Airbus]
      MCDONNELL DOUGLAS: [McDonnell Douglas, Douglas]
    say:
      AIRBUS INDUSTRIE: Airbus
      MCDONNELL DOUGLAS: McDonnell Douglas

  aircraft_model:
    drop: ['\(all[^)]*\)', '\b(passenger|industrie|series)\b', '[()]']

  transport:
    also:
      AIR TAXI OPERATION: [air taxi, air taxis]
      LIMOUSINE: [limousine, limo, limousines, limos]
      RAPID TRANSIT: [rapid transit, subway, train, trains, metro, public transit, public transportation, mass transit]
      RENTAL CAR: [rental car, rental cars, car rental, car rentals, rent a car, car, cars, hire a car]
      TAXI: [taxi, cab, taxis, cabs, taxi cab]
    say:
      AIR TAXI OPERATION: air taxi

  airline_code: {spelled: true}
  airport_code: {spelled: true}
  aircraft_code: {spelled: true}
  fare_code: {spelled: true}
  restriction_code: {spelled: true}
  meal_code: {spelled: true}
  day_code: {spelled: true}
  other_code: {spelled: true}
