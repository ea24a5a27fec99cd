# Parts of the day, with inclusive HHMM bounds. One whose `from` is after its `to` runs past midnight.
# A domain's own periods.yaml may change these or add more.
#   typical: an hour said with the period is taken as the one nearest to this; by default, its middle.
#   of: two periods that mean this one when both are said, as in "early on monday morning".
periods:
  morning: {from: 0, to: 1200}
  afternoon: {from: 1200, to: 1800}
  evening: {from: 1800, to: 2200}
  night: {from: 1800, to: 559, typical: 2230}
  after_noon: {from: 1200, to: 2359}
  daytime: {from: 600, to: 1800}
  midday: {from: 1000, to: 1400}
  early: {from: 0, to: 1000, typical: 700}
  late: {from: 2000, to: 300, typical: 2130}

  early_morning: {from: 0, to: 800, typical: 600, of: [early, morning]}
  mid_morning: {from: 800, to: 1000}
  late_morning: {from: 1000, to: 1200, of: [late, morning]}
  early_afternoon: {from: 1200, to: 1400, of: [early, afternoon]}
  mid_afternoon: {from: 1400, to: 1600}
  late_afternoon: {from: 1600, to: 1800, of: [late, afternoon]}
  early_evening: {from: 1800, to: 2000, of: [early, evening]}
  late_evening: {from: 2000, to: 2200, of: [late, evening]}
  early_night: {from: 1800, to: 2200, of: [early, night]}
  late_night: {from: 2200, to: 300, of: [late, night]}

  breakfast: {from: 600, to: 900}
  lunch: {from: 1100, to: 1400}
  dinner: {from: 1700, to: 2000}
