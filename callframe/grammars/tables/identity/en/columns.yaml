# How the columns that identify a caller are told by their headers, and what the line calls them.

headers:  # regular expressions for whole words; the first that fits decides
  email: e ?mail
  postcode: post ?code|postal ?code|zip|zip ?code
  phone: phone|telephone|tel|mobile|cell|fax
  date: dob|date|birth ?date|birthday|born
  name: ^((full|contact|customer|client|patient|member|account|billing|guest|tenant|student) )?name$|^((account|policy|card) ?)?holder( name)?$
labels: {name: full name, contact name: full name, customer name: full name, patient name: full name, pin: PIN, dob: date of birth, birth date: date of birth,
         birthdate: date of birth, born: date of birth, zip: zip code, phone: phone number, telephone: phone number, tel: phone number,
         mobile: mobile number, email: email address, e mail: email address}
own_header: Whose  # of a column that is added, to name the caller's own row
own_row: your account
own_record: your %s  # where callers are identified by an order, or the like
key_words: [id, "no", num, nr, ref]  # "customer id" is asked for as one of these
key_label: {number: number, code: ID}
# Where dates are said with the month first, and postcodes that are of a country where they are not.
month_first_zones: ^(US/|Pacific/Honolulu|America/(New_York|Chicago|Denver|Los_Angeles|Phoenix|Anchorage|Detroit|Boise|Indiana|Kentucky))
day_first_postcodes: ^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$

# The columns that tell how an order stands, by their labels. `state`, `carrier` and `tracking` are no dates.
status:
  placed: ^(date|placed|ordered|created|(order|purchase|booking) date|date (placed|ordered)|(placed|ordered|created) (on|at))$
  state: \b(status|stage|progress)$
  sent: \b(ship|shipped|shipping|sent|dispatch|dispatched|despatched|posted)\b
  delivered: \b(delivered|arrived|completed|collected)\b
  due: \b(required|due|expected|estimated|eta|promised|delivery|ready)\b
  carrier: ^(shipper|carrier|courier|ship via)$
  tracking: \btracking\b
owed: \b(balance|owed|owing|due)$  # the amount that "what do I owe" asks for
total: ^((order|grand|invoice) )?(total|amount|cost|value)( (price|amount|cost))?$  # what "how much have I spent" adds up
goods: \b(items?|products?|description|quantity|qty)$  # what an order holds, where it has no lines
sent_nouns: [order, package, parcel, delivery, shipment, purchase, stuff, things, goods]  # callers use the others for the first, where rows are sent
