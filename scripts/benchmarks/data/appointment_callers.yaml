# What simulated callers say about appointments. The line is tuned on `tuning`, and figures are from `reporting`. Both are model-written.
# {wish} is any of a day, a time and a dentist, and may be empty. {} is one value.

tuning:
  first_names: [Anna, David, Maria, James, Sarah, Peter]
  last_names: [Okafor, Miller, Novak, Hughes, Patel, Brennan, Silva, Lee, Foster, Tanaka]
  open_book: ["I'd like to book an appointment {wish}", "Hi, can I make an appointment {wish}", "I need an appointment {wish} please",
              "Hello, I want to schedule a visit {wish}", "Could you fit me in {wish}", "I'm calling to get an appointment {wish}"]
  open_ask: ["Do you have anything {wish}", "Is there anything free {wish}", "What have you got {wish}", "Can I come in {wish}"]
  open_move: ["I need to move my appointment", "I'd like to reschedule", "Can I change my appointment please", "Hi, I have an appointment and I need to change it",
              "I want to move my appointment to {day}"]
  open_cancel: ["I'd like to cancel my appointment", "I need to cancel", "Please cancel my booking", "Hi, I can't make my appointment, can you cancel it"]
  day: ["on {}", "{}", "for {}"]
  clock: ["at {}"]
  period: ["in the {}"]
  dentist: ["with {}", "to see {}"]
  earliest: ["as soon as possible", "at the earliest you have"]
  answer: ["{}", "{} please", "How about {}", "{} would be good", "Can you do {}"]
  move_to: ["Move it to {}", "{} please", "Can I come {} instead", "Make it {}"]
  change: ["Actually, what about {}", "Sorry, can we do {} instead"]
  correct: ["No, {}", "No, I said {}", "That's wrong, I want {}"]
  later: ["Anything later", "Do you have something later", "Is there anything a bit later"]
  pick_place: ["The {} one", "I'll take the {} one", "The {} one please"]
  pick_time: ["{}", "{} please", "{} is fine", "I'll take the {}"]
  "yes": ["Yes", "Yes please", "That's right", "Yes, go ahead"]
  "no": ["No", "No, that's wrong"]
  name: ["{}", "It's {}", "My name is {}"]
  spell: ["{}", "It's {}"]
  fix_name: ["No, the name is wrong", "The name is not right"]
  phone: ["{}", "It's {}", "My number is {}"]
  fix_phone: ["No, the number is wrong", "The phone number is wrong"]
  code: ["{}", "It's {}", "The code is {}"]
  start_over: ["Start over"]

reporting:
  first_names: [Helen, Robert, Laura, Michael, Emma, Daniel, Grace, Victor]
  last_names: [Anderson, Kowalski, Nguyen, Fletcher, Ramirez, Osborne, Dubois, Murphy, Chen, Whitaker, Hassan, Lindqvist]
  open_book: ["Good morning, I was hoping to book an appointment {wish}", "Can you book me in {wish}", "I'd like to come in {wish}",
              "Hi there, I need to set up an appointment {wish}", "Yes, I want an appointment {wish}", "Could I get an appointment {wish}, please",
              "I need to see a dentist {wish}", "Please put me down for an appointment {wish}"]
  open_ask: ["Have you got any openings {wish}", "Are there any appointments available {wish}", "I was wondering if you had a slot {wish}",
             "Any chance of an appointment {wish}", "What's available {wish}"]
  open_move: ["I've got an appointment booked and I'd like to move it", "Could I reschedule my appointment", "I need to change the time of my appointment",
              "Something has come up, so I have to rearrange my appointment", "Can you switch my appointment to {day}", "Is it possible to move my booking"]
  open_cancel: ["I want to cancel an appointment", "Could you cancel my appointment for me", "I'm afraid I have to cancel my appointment",
                "Hello, I'm calling to cancel", "I won't be needing my appointment, please cancel it"]
  day: ["on {}", "{}", "for {}", "sometime {}"]
  clock: ["at {}", "for {}"]
  period: ["in the {}", "sometime in the {}"]
  dentist: ["with {}", "with {} if possible"]
  earliest: ["as soon as you can", "at the first available time"]
  answer: ["{}", "I was thinking {}", "{}, if you have it", "Let's say {}", "Could we do {}", "Ideally {}", "{} works best for me"]
  move_to: ["I'd rather come {}", "Could you change it to {}", "{}, if that's possible", "Let's do {} instead"]
  change: ["Oh wait, {} would be better", "On second thought, make it {}", "Hmm, could I do {} instead"]
  correct: ["No, I wanted {}", "No, it should be {}", "Sorry, I meant {}"]
  later: ["Have you got anything later than that", "Those are too early", "What about later on", "A little later, please"]
  pick_place: ["Let's go with the {} one", "The {} one works", "I'll have the {} one, thanks", "The {}"]
  pick_time: ["Let's do {}", "{} would be great", "{} works for me", "I'll go for {}", "Okay, {} then"]
  "yes": ["Yes, that's correct", "Yep", "Sure", "Yes, thank you", "Please do", "That's perfect"]
  "no": ["No, it isn't", "Nope"]
  name: ["{}", "The name is {}", "This is {}", "Put it under {}"]
  spell: ["{}", "That's {}"]
  fix_name: ["No, you've got my name wrong", "My name is wrong"]
  phone: ["{}", "You can reach me on {}", "Sure, it's {}"]
  fix_phone: ["No, that's the wrong number", "My number is wrong"]
  code: ["{}", "My code is {}", "I have {}"]
  start_over: ["Let's start again"]
