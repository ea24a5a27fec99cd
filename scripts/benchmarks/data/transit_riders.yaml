# Model-written, before the line's grammars. `reporting` is held out: do not tune on it.
# {day} and {route} may be empty. {bus} is "bus", or the route where the sentence has no {route}.
tuning:
  next:
    - when is the next bus at {from} {route}
    - when's the next {bus} from {from}
    - I'm at {from}, when does the next {bus} come
    - next {bus} at {from}
    - what time is the next departure from {from} {route}
    - hi, can you tell me when the next {bus} leaves {from}
    - how long until the next {bus} at {from}
    - is there a bus coming soon at {from} {route}
  between:
    - when is the next {bus} from {from} to {to}
    - I need to get from {from} to {to} {route}
    - I'm at {from} and I want to go to {to}
    - next {bus} to {to} from {from}
    - how do I get to {to} from {from}
    - from {from} to {to} please
    - what time can I catch a bus at {from} going to {to} {route}
    - um, I'd like to go to {to}, I'm leaving from {from}
  first:
    - when is the first {bus} from {from} {day}
    - what time does the first {bus} leave {from} {day}
    - what's the earliest bus at {from} {route} {day}
    - "{day} what time do buses start at {from} {route}"
  first_between:
    - when is the first {bus} from {from} to {to} {day}
    - what's the earliest I can get from {from} to {to} {day}
    - first {bus} {day} from {from} to {to}
    - I need the earliest bus to {to} from {from} {day}
  last:
    - when is the last {bus} from {from} {day}
    - what time does the last {bus} leave {from} {day}
    - how late do the buses run at {from} {day}
    - last bus {day} at {from} {route}
  last_between:
    - when is the last {bus} from {from} to {to} {day}
    - what's the latest I can leave {from} for {to} {day}
    - what time is the last bus back to {to} from {from} {day}
    - I need the last {bus} {day} from {from} to {to}
  after:
    - is there a bus from {from} after {time} {day} {route}
    - when is the first {bus} after {time} at {from} {day}
    - what leaves {from} after {time} {day}
    - I'll be at {from} at {time} {day}, when is the next {bus}
  after_between:
    - I want to go from {from} to {to} after {time} {day}
    - is there a bus from {from} to {to} {day} after {time} {route}
    - I get off work at {time} {day} and need a bus from {from} to {to}
    - leaving {from} after {time} {day} going to {to}
  by:
    - I need to be at {to} by {time} {day}, leaving from {from}
    - which bus from {from} gets me to {to} by {time} {day}
    - from {from} to {to} arriving by {time} {day} {route}
    - I have to get to {to} before {time} {day} and I'm at {from}
    - when should I leave {from} to arrive at {to} by {time} {day}
    - I have an appointment at {to} at {time} {day}, what bus do I take from {from}
  routes:
    - which routes serve {from}
    - what buses stop at {from}
    - which bus goes to {from}
    - what lines can I catch at {from}
  often:
    - how often does the {bus} run from {from} to {to} {day}
    - how often does the {bus} come at {from} {day}
    - how frequent are the buses from {from} to {to} {day}
    - how long between buses at {from} {route} {day}
  long:
    - how long does it take from {from} to {to} {route}
    - how long is the ride from {from} to {to}
    - what's the travel time to {to} from {from}
    - how many minutes is it from {from} to {to}
  fare:
    - how much is it from {from} to {to}
    - what's the fare from {from} to {to} {route}
    - how much does the {bus} cost from {from} to {to}
    - what does a ticket to {to} from {from} cost
  following: [and the one after that, what about the next one, is there a later one, when's the one after]
  agree: ["yes", "yes, that's right"]
  disagree: ["no", "no, that's wrong"]
  anywhere: [anywhere, it doesn't matter]
reporting:
  next:
    - when will the {bus} get to {from}
    - I'm waiting at {from}, when's the {bus} due
    - could you give me the next departure at {from} {route}
    - what time's the next {bus} out of {from}
  between:
    - I'm trying to get to {to} from {from} {route}
    - when can I get a bus from {from} over to {to}
    - I'm standing at {from}, what's the next {bus} to {to}
    - is there a bus that goes from {from} to {to}
  first:
    - how early is the first {bus} at {from} {day}
    - tell me the first departure from {from} {day} {route}
  first_between:
    - what time's the very first {bus} going from {from} to {to} {day}
    - how early can I catch a bus from {from} to {to} {day}
  last:
    - what's the final {bus} leaving {from} {day}
    - when do buses stop running from {from} {day} {route}
  last_between:
    - how late can I get a bus from {from} to {to} {day}
    - "{day} when does the last {bus} go from {from} to {to}"
  after:
    - I'd like a bus at {from} any time after {time} {day} {route}
    - "{day} after {time}, when does the {bus} leave {from}"
  after_between:
    - I can't leave until {time} {day}, what goes from {from} to {to}
    - find me a bus to {to} from {from} later than {time} {day}
  by:
    - get me from {from} to {to} no later than {time} {day}
    - I'm starting at {from} and must reach {to} by {time} {day}
    - what do I catch at {from} to make it to {to} by {time} {day}
  routes:
    - what routes go through {from}
    - can you tell me which buses come to {from}
  often:
    - how frequently does the {bus} stop at {from} {day}
    - how often can I get a bus from {from} to {to} {day}
  long:
    - how long will the trip be from {from} to {to}
    - how much time does the {bus} take to get from {from} to {to}
  fare:
    - what will it cost me to ride from {from} to {to}
    - how much do I pay to go from {from} to {to}
  following: [and after that one, "I'll miss that, what's the following bus"]
  agree: [yeah, correct]
  disagree: [nope]
  anywhere: [either way]
