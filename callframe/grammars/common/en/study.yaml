# What the participants of a study read. A domain's study.yaml adds to it; docs/how-to/studio/studies.md describes it.

# Cards. These are templates like those of wording.yaml, whose phrases they can use. "*" serves any other
# intent or slot. A request makes no card if its goal, or one of its labels or values, comes out empty.
goals:
  "*": Find out what fits these facts.
labels:
  "*": "{{ slot.replace('_', ' ') }}"
values:
  "*": >
    {% for fill in fills %}{{ '' if loop.first else 'and' }}
    {{ words.weekday[fill.value.weekday] if fill.kind == 'date' else one_value(fill) }} {% endfor %}

# What a new study starts with.
consent: |
  We are testing a service that answers questions over the telephone. You will get a few cards, each with something to find out, and make a short call for each. Then there are a few questions about how it went. It is the service that is being tested, not you.

  What you say or type is kept in writing, with the replies and your answers to the questions. The research team reads it and uses it to improve the service. It is kept under a code, not your name, so please give no personal details in the calls.

  A person may be listening to your calls, and may choose the replies.

  Taking part is up to you. You can stop at any time without giving a reason. You can also withdraw with this same link, now or later, which deletes your calls and answers.
statements: |
  The service understood what I said.
  I knew what I could say at each point.
  It was easy to get the information I needed.
  The pace of the calls was right.
  I would use this service again.
questions: |
  What should we change first?

pages:
  recorded: The sound of your calls may be recorded, on both sides, and kept with them.
  not_recorded: The sound of your calls is not recorded.
  kept_days: All of this is deleted after {days} days.
  consent_title: Before you start
  agree: I agree to take part
  decline: No, thank you
  declined_title: You have declined
  declined: That's fine, and you can close this page.
  reconsider: Read it again
  task: Task
  own_words: Call, and ask in your own words.
  did_you: Did you find it out?
  achieved: Yes, I did
  not_achieved: No, I didn't
  call_first: Please make a call first, by voice or by typing.
  out_of_date: This page is out of date. Please reload it.
  too_many_calls: No more calls can be made for this task. Please say whether you found it out.
  questionnaire_title: A few last questions
  optional: You may leave any of them out.
  lowest: Strongly disagree
  highest: Strongly agree
  send: Send my answers
  finished_title: Thank you
  finished: That was everything. Keep this link in case you want to withdraw later.
  closed_title: This study is closed
  closed: It takes no more calls or answers.
  withdraw: Withdraw from the study
  withdraw_warning: This ends your call and deletes your calls, bookings and answers for good. Your link stops working.
  withdraw_now: Withdraw and delete
  back: Go back
  agreed_to: What you agreed to
  withdrawn_title: You have withdrawn
  withdrawn: Your calls and answers have been deleted.
  unknown_title: This link does not work
  unknown: Check that you copied all of it. If you withdrew, it was deleted with your calls.
  trouble_title: Something went wrong
  trouble: Please try again in a moment, or tell the person who sent you the link.
