# What the English names of related tables mean. A pattern is a regular expression for a whole name, in the singular and in
# lower case. Lists of words are separated by commas. All of it is model-written.

key: (.* )?(id|key|fk|code|no|num|nr|number|ref|reference|sku|isbn|uuid)  # a header that may hold a key
key_ending: " ?\\b(id|key|fk|code|no|num|nr|number|ref|reference|uuid)$"  # left out of a link's name
idle_keys: [id, key, fk, uuid]  # a header that ends so means nothing to a caller
naming: (.* )?(name|title|label|description|desc|nom|model|plate|registration)|product|item|article  # a header that may name a row

# A database's own bookkeeping, which is no part of a line.
technical: (alembic|django|flyway|knex|sqlite|pg|ar internal|spatial ref) .*|(.* )?(migration|migrations history|changelog|audit log)|sysdiagram

# Rows that are known by their numbers.
numbered: (.* )?(order|booking|ticket|job|repair|parcel|invoice|appointment|case|reservation|shipment|loan|claim|receipt|purchase|sale)
# Rows that are somebody's or the firm's own, whether or not they link to that person.
personal: >-
  (.* )?(order|booking|invoice|appointment|reservation|payment|prescription|visit|transaction|shift|timesheet|salary|enroll?ment|
  admission|diagnosis|(lab|test) result|medical record|account|login|password|message|expense|ledger|setting|config|configuration|secret|
  credential|token|api key|log|note|lead|contact|complaint|refund|payslip)
lines: (.+ )?(detail|line|item)  # the lines of such a row
line_noun: item
goods: thing, things  # more nouns for the first table with prices
buyers: (.* )?(customer|client|buyer|account|member)
sellers: (.* )?(employee|staff|staff member|salesperson|rep|agent)
firm_name: (company|business|firm|organi[sz]ation)( name)?  # with this column, an opened table is of firms and not of people
contacts: (.* )?contact( (name|person))?  # with no such table or column, the line says that it cannot give them out
legal_form: '(?i)(,? (ltda?|limited|inc|llc|llp|plc|corp|co|& co|g?mbh|kg|ag|ab|oy|bv|nv|pty|s\.?r\.?l|s\.?p\.?a|s\.a)\.?)+$'  # callers leave it out
who: whoever, whom
# These only say that two rows are related, whatever the tables.
verbs: >-
  supply, supplies, supplied, provide, provides, treat, treats, handle, handles, handled, look after, looks after, deal with, deals with, deal in, deals in,
  use, uses, used, send, sends, gone, source, sources, import, imports, imported, responsible for, assigned to, listed under, filed under, include, includes, included
# How callers speak of their own rows of such a table.
purchases: (.* )?(order|purchase|sale)
bought: have i ordered, have i ever ordered, have i bought, have i ever bought, i have ordered, i have bought, i ordered, i bought, did i order, did i buy
generic: item, entry, row, record, detail, line, name, list, type, info, data, contact, directory, person, guy, folk  # heard as a table only if that is its whole name
# A table of these is public even if it links to a member of staff, such as its manager.
public: >-
  (.* )?(branch|store|shop|stall|clinic|office|department|location|site|class|course|lesson|workshop|event|tour|product|book|service|room|
  library|garage|restaurant|hotel|venue|gym|studio|salon|property|listing|car|vehicle|route|menu|dish|exhibition|show|programme|program)
# Rows that only sort other rows, so that naming one asks for those.
sorts: (.* )?(category|type|kind|genre|tag|special(i?ty|ism)|subject|topic|brand|cuisine|language|amenity|feature|facility|collection|instrument|sport|discipline|species)|.+ class

# Nouns of a closed table that are everyday words too. Only after one of `determiners`, or before a number, do they mean the table.
everyday: order, book, visit, call, record, account, message, contact, shift, repair, rent, loan, purchase, review, request, return
determiners: my, our, the, an, a, this, that, which, what, whose, each, last, latest
ranks: last, latest, next, first, previous, recent, most recent, upcoming, current, biggest, largest
serving: see, sees, seeing, treat, treats, take, takes, taking, accept, accepts, accepting, serve, serves, for  # nor does "who sees patients"
counting: how many, number of
self: i am a, i am an, as a, as an, i am a new, as a new  # "as a customer" asks nothing of the customers
verb_leads: to, i, we, you  # "to order" names no table

# The columns from which a line's total is worked out, and the headers of what is added.
price: (unit )?(price|cost|fee|rate)( each)?
carriage: freight|postage|(shipping|delivery)( (cost|charge|fee))?
quantity: quantity|qty|units|count
discount: discount( rate| percent| pct)?
line_total: (line )?(total|subtotal|amount)
total: Total
destination: (ship|shipping|delivery|destination)( to)? .*
addressee: (ship|shipping|delivery|deliver|bill|billing)( to)? name|(ship|bill|deliver) to|(recipient|addressee|customer|client)( name)?
sending: ships?|shipping|delivery|deliveries  # alone, this asks for no part of that address
# How the columns of such rows are spoken of. Their words are by role, as in cues.jsgf.
fields:
  total:
    tells: comes to %s
    link: totalling %s
    ends: smallest|biggest
    words: {like: "total, value, value of, worth, total price, total cost, total value, total amount", verb: "come to, comes to, came to, did it come to, does it come to, cost, costs",
      ask: how much, most: "biggest, largest, most expensive", least: "smallest, cheapest"}
  quantity:  # of a line, which is no stock
    tells: has a quantity of %s
    link: quantity %s
    words: {name: quantity, like: "quantities, units, copies", ask: how many}
  carriage:
    tells: has a delivery charge of %s
    link: with a delivery charge of %s
    words: {like: "freight, postage, shipping cost, shipping costs, shipping charge, shipping fee, delivery cost, delivery charge, delivery fee, cost of shipping, cost of delivery"}
  begun:  # a date that is named after its table, as "Order date" is
    tells: was placed on %s
    link: placed %s
    ends: earliest|latest
    words: {verb: "placed, place, ordered, made"}
  destination:
    tells: goes to %s
    link: going to %s
    words: {marker: "to, shipped to, sent to, delivered to, going to, go to, went to"}
# Dates on which something was done, and more verbs for it. With no date, it has not been.
events:
  - {name: (date )?(shipped|dispatched|despatched|sent)( date| on| at)?, verbs: "ship, ships, shipped out, sent, sent out, go out, gone out, went out, dispatched"}
  - {name: (date )?delivered( date| on| at)?, verbs: "deliver, arrive, arrived"}
  - {name: (date )?(paid|returned|completed|closed|cancell?ed|collected)( date| on| at)?, verbs: ""}
not_yet: waiting to be %s, still waiting to be %s, yet to be %s, still to be %s
minor_place: (.* )?(region|state|province|county)

agent: .*(er|or|ist|ian|ant)|vet|coach|nurse|employee  # "who" asks for one of these
no_agent: (.* )?(order|number|colou?r|floor|computer|printer|chapter|cent(er|re)|plant|restaurant|list|offer|tier|semester|quarter|counter|grant|flavou?r|sector)
link: with the %(noun)s %%s
numbered_link: in %(noun)s %%s
numbered_tells: is in %(noun)s %%s
borrowed_link: for %s  # "screenings for Jaws"
numbered_for: for %(noun)s %%s
number_of: "%s number"
numbered_as: numbered %s
sorted_as: is listed under %s
# For a table with such a name: other nouns for its rows, what they do, and how a row that links to one is told.
things:
  - {name: supplier|vendor|wholesaler, nouns: "supplier, vendor", verbs: "supply, supplies, supplied, supplying, sell, sells, provide, provides, make, makes", link: from %s, tells: is supplied by %s}
  - {name: maker|manufacturer|producer, nouns: "maker, manufacturer", verbs: "make, makes, made, manufactures, manufactured, produces", link: made by %s, tells: is made by %s}
  - {name: shipper|carrier|courier, nouns: "shipper, carrier, courier, shipping company, delivery company, shipping option, delivery option, shipping method", verbs: "ships, shipped, deliver, delivers, delivered, carried, carry, took", link: shipped by %s, tells: goes by %s}
  - {name: author|writer, nouns: "author, writer", verbs: "write, writes, wrote, written", link: by %s, tells: is by %s}
  - {name: publisher, verbs: "publish, publishes, published", link: published by %s, tells: is published by %s}
  - {name: artist|band, verbs: "sings, sang, recorded, performs", link: by %s, tells: is by %s}
  - {name: teacher|instructor|tutor|trainer, verbs: "teach, teaches, taught, leads", link: with %s, tells: is with %s}
  - {name: doctor|dentist|vet|therapist|physician|stylist|mechanic, link: with %s, tells: is with %s}
  - {name: clinic|branch|store|shop|hospital|library|location|site|office|garage|venue|campus|workshop|practice|surgery|depot|warehouse|outlet|showroom|dealership|gym|salon|pharmacy|hotel|restaurant|cinema|theat(er|re)|museum|school|cent(er|re), link: at %s, tells: is at %s, ask: where}
  - {name: region|district|area|city|town|country, link: in %s, tells: is in %s, ask: where}
  - {name: winery|brewery|distillery|bakery|roaster, verbs: "make, makes, made, produces", link: from %s, tells: is made by %s}
  - {name: category|genre|department|collection|section, link: in %s, tells: is in %s}
  - {name: special(i?ty|ism), link: in %s, tells: specializes in %s}
  - {name: language, verbs: "speak, speaks, speaking, spoken", link: speaking %s, tells: speaks %s}
  - {name: amenity|feature|facility|ingredient|topping, link: with %s, tells: has %s}
  - {name: employee|staff|staff member, nouns: "employee, staff, staff member, salesperson, sales rep, account manager", verbs: "handle, handled, handles, processed, covers, manages, in charge of", link: handled by %s, tells: is handled by %s}
  - {name: grower|farm|farmer|nursery, verbs: "grow, grows, grown", link: from %s, tells: is grown by %s}
  - {name: instrument|sport|discipline|subject, link: for %s, tells: is for %s}
  - {name: .+ class, link: in the class %s, tells: is in the class %s}
  - {name: species|animal, nouns: "species, animal", link: for %s}
  - {name: member|student|pupil|patient|guest|attendee|participant, verbs: "is enrolled, enrolled, is booked, booked, is signed up, signed up, is registered, attends, is attending, is coming"}
  - {name: customer|client, nouns: "customer, client", verbs: "placed, ordered, bought, purchased, booked, rented, hired, borrowed, reserved", link: from %s, tells: is from %s}
