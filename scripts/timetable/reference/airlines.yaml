# The airlines and their hubs are real. Schedules, fleets, partners' numbers and prices are invented.
# hubs: how busy each is. fleet: aircraft for short, middling and long flights. price: against the usual.
# regional: who flies the short, thin routes, and under what name.
AA:
  name: AMERICAN AIRLINES
  country: USA
  hubs: {DFW: 1.0, CLT: 0.7, ORD: 0.55, PHL: 0.6, PHX: 0.45, MIA: 0.4, DCA: 0.4, LAX: 0.3}
  fleet: [["319", "738"], ["738", "321"], ["321", "772"]]
  cabins: [FIRST, BUSINESS]
  price: 1.0
  regional: [MQ, ENVOY AIR, AMERICAN EAGLE, E75]
AC:
  name: AIR CANADA
  country: CANADA
  hubs: {YYZ: 0.7, YUL: 0.4, YVR: 0.4}
  fleet: [["223"], ["320", "7M8"], ["333", "789"]]
  cabins: [BUSINESS]
  price: 1.05
  regional: [QK, JAZZ AVIATION, AIR CANADA EXPRESS, DH4]
AS:
  name: ALASKA AIRLINES
  country: USA
  hubs: {SEA: 0.65, PDX: 0.3}
  fleet: [["738"], ["739"], ["7M8"]]
  cabins: [FIRST]
  price: 0.95
B6:
  name: JETBLUE AIRWAYS
  country: USA
  hubs: {BOS: 0.55, JFK: 0.45, FLL: 0.3}
  fleet: [["223"], ["320"], ["321"]]
  cabins: [BUSINESS]
  price: 0.88
DL:
  name: DELTA AIR LINES
  country: USA
  hubs: {ATL: 1.0, DTW: 0.6, MSP: 0.6, SLC: 0.5, LGA: 0.4, BOS: 0.4, LAX: 0.3}
  fleet: [["717", "223"], ["739", "752"], ["752", "763"]]
  cabins: [FIRST, BUSINESS]
  price: 1.04
  regional: [9E, ENDEAVOR AIR, DELTA CONNECTION, CR9]
F9:
  name: FRONTIER AIRLINES
  country: USA
  hubs: {DEN: 0.35, MCO: 0.3}
  fleet: [["320"], ["320"], ["321"]]
  cabins: []
  price: 0.7
HA:
  name: HAWAIIAN AIRLINES
  country: USA
  hubs: {HNL: 0.55}
  fleet: [["717"], ["321"], ["333"]]
  cabins: [FIRST]
  price: 0.95
UA:
  name: UNITED AIRLINES
  country: USA
  hubs: {ORD: 0.85, DEN: 0.9, IAH: 0.6, EWR: 0.55, SFO: 0.65, IAD: 0.45}
  fleet: [["319", "738"], ["320", "739"], ["752", "789"]]
  cabins: [FIRST, BUSINESS]
  price: 1.0
  regional: [OO, SKYWEST AIRLINES, UNITED EXPRESS, E75]
WN:
  name: SOUTHWEST AIRLINES
  country: USA
  hubs: {BWI: 0.6, MDW: 0.5, DAL: 0.4, LAS: 0.45, HOU: 0.3, OAK: 0.3}
  fleet: [["73G"], ["73G", "738"], ["7M8"]]
  cabins: []
  price: 0.82
WS:
  name: WESTJET
  country: CANADA
  hubs: {YYC: 0.45}
  fleet: [["73G"], ["738"], ["7M8"]]
  cabins: [BUSINESS]
  price: 0.9
