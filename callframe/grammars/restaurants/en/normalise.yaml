# Nobody gives a restaurant line a decimal, so "6.15" is a time.
typed:
  - {match: '(?<![\d.$£€])[0-2]?\d\.[0-5]\d(?!\.?\d| ?[ap]\.? ?m\b)', say: '{0:clock}'}
