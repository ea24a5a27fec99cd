# What the cards of a study need in every language.

follow_ups: {detail: [phone, addr, postcode]}
