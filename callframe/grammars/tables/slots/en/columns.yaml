# How a sheet of slots is read. Regular expressions for whole headers and cells, in lower case, with spaces between words.

# Tried in this order. The date and the time are found by their cells.
headers:
  ignored: >-
    (.+ )?(notes?|comments?|remarks?|reason|phone|telephone|tel|mobile|e ?mail|address|dob|birth|birthday|born|created|updated|modified|
    changed|added|entered|password|pin|nhs|insurance|description|link|url|deposit|paid)( .+)?|booked (on|at)|(date|time) booked
  id: (slot |row |session |appointment )?(id|ref|reference|no|nr|number|key|code)|slot ?id|#
  ends: (.+ )?(end|ends|ending|finish|finishes|until|till)( .+)?|to|time to
  length: (.+ )?(duration|length|minutes|mins)( .+)?|min
  left: (.+ )?(left|remaining|vacancies)|(available|free|open) (places|spaces|seats|spots|slots|tickets)|(places|spaces|seats|spots|slots|tickets) (available|free|open)
  free: (is |still )?(available|free|open|vacant|bookable)|availability|.+ available
  taken: >-
    (is |already |.+ )?(taken|booked|reserved|blocked|occupied|full|filled|unavailable|sold|enrolled|registered|cancell?ed|closed)|bookings|sold out|signed up|attendees
  status: (.+ )?(status|state)
  holder: >-
    (booked|reserved|taken) (by|for)|(patient|client|customer|guest|student|pupil|member|visitor|attendee|parent|child|pet|owner|candidate|player|hirer|booker|renter|vehicle|registration|reg|donor)( .+)?|(first|last|full|sur) ?name
  capacity: (.+ )?(capacity|places|spaces|spots|seats|covers|limit|tickets)( .+)?|max(imum)?( .+)?|(class|group|party|table) size|size|slots|people|guests
  price: (.+ )?(price|fee|cost|rate|charge)( .+)?
  who: >-
    (doctor|dr|gp|physician|dentist|hygienist|nurse|clinician|practitioner|provider|therapist|physio|physiotherapist|vet|veterinarian|optician|
    optometrist|specialist|consultant|counsell?or|stylist|barber|hairdresser|beautician|technician|mechanic|engineer|adviser|advisor|agent|lawyer|
    solicitor|tutor|teacher|instructor|trainer|coach|guide|host|staff|staff member|employee|worker|assigned to|with)( name| id)?
  what: >-
    (.+ )?(service|treatment|procedure|class|course|lesson|session|activity|event|tour|type|kind|speciality|specialty|department|level)( name| id)?
  where: (.+ )?(room|location|branch|site|clinic|surgery|office|studio|court|pitch|lane|table|area|section|bay|chair|venue|place|desk|resource|centre|center)( name| id| no| number)?
  # Either the caller who has the slot, or what the slot is.
  named: name|who|person|title|subject|summary

title: (.+ )?(slots?|diary|appointments|availability|bookable)( .+)?  # of a file or a sheet that holds slots
time: (.+ )?(time|start|starts|begin|begins|hour|slot|from|at|when)( .+)?  # only under such a header is a bare number a time
is_table: table( name| no| number)?  # beside this, a capacity is the largest party, and one party takes the row
free: available|free|open|vacant|empty|unbooked|not booked|bookable|libre
taken: taken|booked|reserved|blocked|busy|full|fully booked|unavailable|not available|confirmed|held|on hold|closed|sold out|cancell?ed|pending
away: lunch|lunch break|break|holiday|leave|annual leave|off|day off|sick|meeting|training|maintenance|no show  # in a status, a note, or in place of a who
notes: (.+ )?(notes?|comments?|remarks?)
titles: [dr, doctor, mr, mister, mrs, ms, miss, mx, prof, professor, nurse, coach, md, dds, dmd, phd, rn, jr]
# What comes before a choice's value: by its header, or else by its role.
before:
  "on": (.+ )?(court|pitch|lane|surface)
  at: (.+ )?(location|branch|site|clinic|surgery|office|venue|place|table|desk|centre|center)
before_role: {who: with, where: in, what: for}
# Callers' other words for services.
alike: [[cut, haircut, hair cut], [colour, color, colouring, coloring, coloured, colored], [tyre, tire], [tyres, tires], [vaccine, vaccination, vaccinated, jab, shot],
        [check-up, checkup, check up, exam, examination], [cleaning, clean, cleaned], [service, servicing, serviced], [lesson, class], [flu, influenza]]
idle_endings: [name, id, "no", number]  # of a header, which callers do not say
staff: member of staff  # the label of whoever weekly hours are given for
nouns: {one: appointment, party: reservation}
currencies: {dollar: [dollars, $], pound: [pounds, £], euro: [euros, €], yen: [yen, ¥], rupee: [rupees, ₹]}
