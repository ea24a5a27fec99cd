# The forms and fields that are known by their names. `said` is how callers ask for a form, and NOUN what it is called.

forms:
  message:
    names: [message, messages, voicemail]
    noun: message
    ask: [name, phone, text]
    offer: take a NOUN
    said: >
      (leave | take | send | record | pass on | give | get) [you | him | her | them | someone | down] [a | my | this] [quick | short] (NOUN | message | voicemail | voice mail | note)
      | (have | got) a message
  callback:
    names: [callback, callbacks, call back, call backs, ring back]
    noun: call-back request
    ask: [name, phone]
    offer: have someone call you back
    said: >
      (call | ring | phone | calls | rings) (me | us) [back] | get back to (me | us) | give (me | us) a (call | ring) [back] | return my call
      | [(request | arrange | book | schedule) a] (call back | callback | ring back) [request] | be (called | rung | phoned) back | (request | arrange | schedule) a call

any_form:
  names: []
  noun: NOUN
  ask: [name, phone, text]
  offer: take your NOUN
  said: (make | file | leave | request | submit | lodge | register | report | raise | give | send | put in | ask for | apply for) [a | an | my | some] NOUN

with_items:
  names: []
  noun: order
  ask: [name, phone]
  offer: take your NOUN
  said: (place | make | put in | start | take) (an | a | my | our | another | a new) (NOUN | order) | (to | i | we | me | us) order | ordering | (new | another) order

fields:
  name: {names: [name, full name, last name, surname], label: name}
  phone: {names: [phone, phone number, telephone, number, mobile], label: phone number}
  email: {names: [email, e mail, email address], label: email address}
  postcode: {names: [postcode, post code, zip, zip code, postal code], label: postcode}
  text: {names: [text, message], label: message, question: "What would you like to say?", told: "You said:"}
  when: {names: [when, best time], label: time, question: "When would suit you?", told: "For the time, I have:"}
  reason: {names: [reason, about, subject], label: reason, question: "What is it about?", told: "For the reason, I have:"}
  address: {names: [address], label: address, question: "What is the address?"}
  notes: {names: [notes, note, comments], label: note, question: "Is there anything that I should note down?", told: "For the note, I have:"}

yes_or_no: ["yes", "no"]
