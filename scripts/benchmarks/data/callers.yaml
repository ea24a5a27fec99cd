# How the simulated callers speak. It is all model-written, and none of it is drawn from the domain's examples.
# The domain was tuned on `tuning`. The benchmark reports on `reporting`.

tuning:
  names: [Miller, Garcia, Thompson, Patel, Robinson, Cooper, Lindqvist, Okafor, Brandt, Marsh, Price, Dalton]
  open_booking:
    - I'd like to book a flight {details}
    - Hi, can you reserve me a flight {details}
    - I need to make a reservation {details}
    - Good morning, I want to buy a ticket {details} please
    - Book me a trip {details}
  open_search:
    - I'm looking for a flight {details}
    - What have you got {details}
    - Hello, I need to get {details}
    - We're hoping to fly {details}
  book: [I'd like to book that, Let's book it, Can I make a booking, Go ahead and reserve it]
  # Parts of a sentence.
  origin: ["from {}", "out of {}", "leaving from {}"]
  destination: ["to {}", "going to {}"]
  date: ["on {}", "leaving {}", "for {}"]
  return_date: ["returning {}", "and coming back on {}", "with a return on {}"]
  depart_time: ["in the {}", "sometime in the {}"]
  return_time: ["coming back in the {}"]
  airline: ["on {}", "with {}"]
  routing: [nonstop, with no stops]
  passengers: ["for {} people", "for {} adults", "{} tickets"]
  one_passenger: [for one person, just for me]
  cabin: ["in {}", "flying {}"]
  round_trip: [round trip]
  one_way: [one way, just one way]
  # Whole turns. An answer's braces hold the bare value, and a change's hold a part from above.
  answer: ["{}", "{}", "{} please", "um, {}", "let's say {}", "that would be {}"]
  any_time: [any time is fine, it doesn't matter, whenever, I'm flexible]
  name: ["{}", "it's {}", "my last name is {}", "put it under {}"]
  fix_name: [no the name is wrong, "no, you misspelled my name"]
  spell: ["{}", "it's spelled {}"]
  change: ["actually, make that {}", "sorry, I've changed my mind, I want it {}", "wait, can we do it {} instead", "on second thought, {}"]
  correct: ["no, {}", "no, I said {}", "that's wrong, it should be {}"]
  pick_place: ["the {} one", "I'll take the {} one", "the {} flight please", "let's go with the {} option"]
  pick_time: ["the one at {}", "I'll take the {} flight", "the {} sounds good"]
  pick_only: ["yes", that one works, "sure, I'll take it"]
  more: [what else is there, read me some more, any others]
  "yes": ["yes", yes please, that's right, "yep, go ahead", sounds good]
  "no": ["no", "no, that's not right", nope]
  start_over: [let's start over, start again please]

reporting:
  names: [Johnson, Martinez, Walker, Nguyen, Sullivan, Bennett, Kowalski, Haddad, Fontaine, Webb, Houston, Ibarra]
  open_booking:
    - Could you book me a flight {details}
    - Hello there, I'm calling to reserve a flight {details}
    - I want to book a trip {details}
    - Yes hi, I need to purchase a flight {details}
    - Please make me a booking {details}
  open_search:
    - Do you have any flights {details}
    - I'm trying to travel {details}
    - Hi, I have to fly {details}
    - Can you find me something {details}
  book: [I want to book it, Please reserve that, I'd like to make a reservation, Okay book that one]
  origin: ["from {}", "departing from {}", "starting in {}"]
  destination: ["to {}", "heading to {}"]
  date: ["on {}", "departing {}", "going out on {}"]
  return_date: ["coming back {}", "and returning on {}", "and flying home on {}"]
  depart_time: ["in the {}", "during the {}"]
  return_time: ["returning in the {}"]
  airline: ["on {}", "flying {}"]
  routing: [nonstop only, without any stops]
  passengers: ["for {} passengers", "for {} of us", "{} seats"]
  one_passenger: [for one adult, only one passenger]
  cabin: ["in {}", "traveling {}"]
  round_trip: [as a round trip]
  one_way: [one way only, as a one way trip]
  answer: ["{}", "{}", "{}, thanks", "uh, {}", "I think {}", "{} would be good"]
  any_time: [any time, I don't mind, no preference, anything works]
  name: ["{}", "the name is {}", "last name {}", "that's {}"]
  fix_name: ["no, the last name is not right", "no, I need to fix the name"]
  spell: ["{}", "that's {}"]
  change: ["actually I'd rather have it {}", "hold on, change that, {}", "oh sorry, could you make it {}", "let's do {} instead"]
  correct: ["no, {}", "no, I meant {}", "that's not right, I want it {}"]
  pick_place: ["the {} one please", "give me the {} one", "I'd like the {} flight", "the {} one is fine"]
  pick_time: ["the one leaving at {}", "the {} one", "let's do the {} flight"]
  pick_only: [yes please, that's fine, "okay, that one"]
  more: [more please, what other flights are there, keep going]
  "yes": ["yes", "yes, that's correct", correct, "yeah, do it", that's perfect]
  "no": ["no", "no, that's wrong", not quite]
  start_over: [can we start over, start from the beginning]
