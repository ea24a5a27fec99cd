# Patterns for the headers of a menu's tables.

price: price|prices|cost|usd|gbp|eur|dollars|pounds|euros
available: ^available$|^availability$|in stock|^stock$
sort: category|type|kind|group|section|course
goes_with: ^for$|goes with|applies to|^items?$|^products?$|^menu$
