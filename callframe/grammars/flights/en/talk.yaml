# What is talk, and what is not, when the subject is flying.

requests:
  - "[so] [any | what | which] (flights | fares) (from | to | between)"
padding:
  - (in | out of | leaving | leave) the country
  - (morning | afternoon | evening | night | monday | tuesday | wednesday | thursday | friday | saturday | sunday) (better | best)
  - (my | our) flight (from | out of) _ [_] (got | was | has been) (cancelled | canceled)
story:
  - <start> [<link>] (my | our) [last | first | other] flight [to _ [_]] (got | was | has been) (cancelled | canceled) <end>
  # It is the reason for a time, and names none.
  - <start> [<link>] i (do not like | hate | can not stand) (getting | waking | to get) up [in the dark | at dawn] <end>
  - <start> [<link>] i am picking up <someone> <end>
conditions:
  - (fly | flying | flies | booked) (on | with | by)
wishes:
  - fly | flying | flies | seat | seats | sit | airline
