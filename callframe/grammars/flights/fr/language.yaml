# Words that speech models may lack, and French words that sound close, spelled as a French model spells them.
# An entry is used only with a model that lacks the word.
sounds_like:
  airlines: air line
  airways: air ouais
  burbank: beurre banque
  dreamliner: dream liner
  dulles: dalles
  embraer: en bras air
  frontier: frontière
  hawaiian: hawaïenne
  jetblue: jet blue
  laguardia: la guardia
  lauderdale: l'odeur dalle
  newark: new arc
  "o'hare": eau air
  ohare: eau air
  seatac: si tac
  skywest: sky west
  southwest: south west
  tacoma: ta coma
  turbopropulseur: turbo propulseur
  turbopropulseurs: turbo propulseurs
  westchester: west chester
  westjet: west jet

# English names that a French voice would read by French rules.
pronounce:
  '\bAirlines\b': Air laïnz
  '\bJetBlue\b': Djète blou
  "\\bO'Hare\\b": O Hère
  '\bSeattle\b': Siatteul
  '\bSouthwest\b': Saousse ouest
  '\bUnited\b': Younaïtède
  '\bWestJet\b': Ouest djète
  '\bmiles\b': maïlz
