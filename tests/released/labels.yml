# callframe · labelled sentences
version: "3.1"

nlu:
- intent: "request(fare)"
  examples:
  - text: |
      what would a seat to [Denver](destination) set me back
    metadata: {"callframe": {"author": "first", "labelled_at": "2027-01-03T01:45:54Z", "state": "labelled", "callframe_id": "s7e856bbb37819f25a4806258", "nbest": "[[\"what would a seat to denver set me back\", -0.1], [\"what would a seed to denver set me back\", -2.4]]", "slots_marked": true}}
- intent: "request(flight)"
  examples:
  - text: |
      =any planes, say, to Montréal "early"
    metadata: {"callframe": {"author": "first", "labelled_at": "2027-01-03T01:45:54Z", "state": "labelled", "callframe_id": "sfc3a1469b70d5d980225418e", "slots_marked": false}}
- intent: "request(flight)+request(fare)"
  examples:
  - text: |
      when do they leave and what do they cost
    metadata: {"callframe": {"author": "second", "labelled_at": "2027-01-03T01:45:55Z", "state": "verified", "callframe_id": "s735f062bbbd996cb57c50ba6", "all_labels": "[{\"text\": \"when do they leave and what do they cost\", \"intents\": [\"request(flight)\", \"request(fare)\"], \"author\": \"first\", \"labelled_at\": \"2027-01-03T01:45:54Z\"}, {\"text\": \"when do they leave and what do they cost\", \"intents\": [\"request(flight)\", \"request(fare)\"], \"author\": \"second\", \"labelled_at\": \"2027-01-03T01:45:55Z\"}]", "slots_marked": false}}
