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
  complaint:
    names: [complaint, complaints]
    noun: complaint
    ask: [name, phone, text]
    offer: take your NOUN
    said: (make | file | lodge | register | raise | put in | have | got) [a] (NOUN | complaint) | complain | complaining

any_form:
  names: []
  noun: NOUN
  ask: [name, phone, text]
  offer: take your NOUN
  said: (make | file | leave | request | get | need | want | would like | have got | submit | lodge | register | report | raise | give | send | put in | ask for | apply for) [a | an | my | some] NOUN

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

# Other ways to say a choice, for one that the owner has named with any of these words.
choices:
  - names: [pickup, pick up, collection, collect, takeaway, take away, takeout, take out, carryout, carry out, to go]
    said: (pick | picking | picked) [it | that | them] up | collect [it | that | them] | collecting | collected | come (by | in | round | over | for it) | come [and] (get | fetch | collect) [it | that | them]
  - names: [delivery, deliver, home delivery]
    said: deliver [it | that | them] | delivered | (bring | send) it (over | round | here | to me) | drop it off
  - names: [dine in, eat in, for here, sit in]
    said: (eat | eating | have) [it] (in | here | there) | dining in
  - names: [card, credit card, debit card]
    said: credit | debit | visa | mastercard
  - names: [phone, telephone, call, phone call]
    said: (call | ring | phone) me
  - names: [text, text message, sms]
    said: text me
  - names: [urgent, emergency, asap]
    said: urgently | as soon as possible | right away | straight away

yes_or_no: ["yes", "no"]
