# The short forms of street names, as riders type them.

synonyms: {st: street, rd: road, ave: avenue, av: avenue, blvd: boulevard, dr: drive, ln: lane, ct: court, pl: place, sq: square, cir: circle,
  hwy: highway, pkwy: parkway, expy: expressway, fwy: freeway, trl: trail, ter: terrace, plz: plaza, ctr: center, centre: center, stn: station,
  rt: route, rte: route, hts: heights, nb: northbound, sb: southbound, eb: eastbound, wb: westbound, ib: inbound, ob: outbound}

typed:
  - {match: '(?<!\d)(?<!\bw)/|/(?= ?[^\d ])|/(?= ?\d+(?:st|nd|rd|th)\b)', say: and}  # between two streets
  - {match: '(?<![\d:-])7-11(?![\d:-]| ?[ap]\.?m\b)', say: seven eleven}  # the shop, and no span of hours
