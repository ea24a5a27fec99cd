# How callers ask for a department by its name.

leads: [speak to, speak with, talk to, talk with, through to, transfer me, transfer to, transfer my call, transferred to, connect me, connect to, connected to,
        put me on to, put me onto, pass me to, switch me to, get hold of, trying to reach, like to reach, want to reach, need to reach]
trails: [there, around, available, in, in today, in at the moment, there at all, free to talk]
links: [to, with, over, the, a, an, your, someone, somebody, anyone, a person, an agent, in, from, at, "on", about]
padding: [i need, i want, i would like, i'd like, can i have, could i get, may i, can you, could you, would you, will you, give me, get me, put me, be, please, thanks, thank you,
          hi, hello, "yes", yeah, "no", okay, well, actually, just, then, instead, now, uh, um, er, oh, so, or, i think, i said, i mean, department, team, desk, office]
negations: [not, don't, never, except, than]
anyone: [agent, operator, person, real person, human, someone, somebody, anyone, anybody, anyone will do, any, any of them, any one, either, either one, either is fine, whoever, whoever is free, whichever,
         don't know, not sure, i'm not sure, don't mind, don't care, doesn't matter, it doesn't matter]
places: [[one, number one, first, first one], [two, number two, second, second one], [three, number three, third, third one], [four, number four, fourth, fourth one],
         [five, number five], [six, number six], [seven, number seven], [eight, number eight], [nine, number nine]]
