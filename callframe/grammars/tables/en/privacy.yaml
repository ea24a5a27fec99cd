# Which columns `callframe new` leaves off until their owner opts in. Patterns are regular expressions for a
# header's words, in lower case. All of it is model-written.

# In every table, beside the names of secrets in cells.yaml.
secret: >-
  secrets?|tokens?|hash|salt hash|credentials?|log ?(in|on)s?|user ?(name|id)s?|security questions?|memorable \w+|maiden name|2fa|mfa|
  social security|national (insurance|id)|ni (number|no)|nino|nhs (number|no)|tax (id|number|code)|passport|(licen[cs]e|policy) (number|no|num)|
  (account|acct|card|cc) num|^account$|bank (account|details)|iban|(credit|debit|payment) card|card (expiry|exp|details)|^(combination|combo)$
private: >-
  birth(?! ?place)|birthday|birthdate|dob|d o b|born|salary|salaries|wages?|^pay$|(annual|hourly|base|gross|net|monthly) pay|pay rate|
  payroll|income|earnings|compensation|bonus|home (address|phone)|personal (email|phone)|emergency contact|next of kin|
  diagnosis|medical (history|record|notes)|religion|ethnicity|(internal|private|confidential) \w+|^(confidential|internal)$|
  our cost|cost price|markup|(profit|gross) margin|date de naissance|salaire
# A bare `key` is secret in a table of doors, networks or `accounts`, and a `lock` if its cells are digits.
key: ^(code|key|pass)( (code|key))?$
accounts: users?|user ?names?|logins?|accounts?|credentials|passwords?
lock: ^(access|entry|alarm|door|gate|safe|keypad)$
network: ^wi ?fi$  # secret, unless its cells say what `service` there is
service: free|paid|included|none|no|yes|available|fast|slow|good|poor|fib(re|er)|\d+ ?mbps|limited|lobby|rooms?|wi ?fi \d|802 11\w*
never_password: model|sku|id|ref|reference|handle|slug|version|size|part|name|title|product|item|file|image|format|resolution|processor|cpu

# Who the rows are, by the last word of the name column's header, of the sheet's or file's name, or of --noun.
people:
  offering: >-
    doctor|physician|gp|surgeon|dentist|therapist|physio\w*|counsell?or|psychologist|specialist|clinician|practitioner|vet|veterinarian|
    tutor|instructor|lawyer|solicitor|attorney|barrister|stylist|barber|hairdresser|beautician|optician|hygienist|mechanics?|plumber|electrician|realtor|freelancer|interpreter|translator
  staff: >-
    staff|staff member|team member|employee|worker|colleague|personnel|workforce|payroll|hr|teacher|professor|lecturer|faculty|nurse|
    officer|councillor|crew
  private: >-
    patient|member|membership|pupil|student|learner|child|kid|customer|client|guest|tenant|resident|donor|subscriber|user|attendee|
    participant|applicant|candidate|parent|guardian|borrower|owner|buyer|passenger|patron|inmate|alumni|volunteer|visitor|voter|
    recipient|holder|cardholder|élève|eleve|membre|kunde
  # These may be things as well, so they count only where the names are people's.
  offering_if_named: coach|trainer|consultant|agent|provider|advis[eo]r|guide|speaker|author|writer|artist|director|composer|actor
  staff_if_named: team|directory|manager|driver
anyone: ^(person|people|persons|individuals?)$
title_endings: list|roster|register|records?|directory|data|details|info|table|sheet|export|db|database|file|final|copy|new|old|all|name|names
# Failing that, by any header, in this order. With none of these they are private people.
implied:
  private: >-
    patient|diagnosis|admitted|admission|discharged?|ward|mrn|guardian|parent|pupil|student (id|number|no)|year group|form|homeroom|gpa|
    attendance|grade|membership|member|customer|client|balance|dues|donation|appointment|symptoms?|condition|treatment|insur\w+ (id|number)
  staff: department|dept|job title|extension|ext|employee|staff|manager|hired?|salary|reports to|office
  offering: >-
    special(ty|ity|ties|ities|ism|i[sz]ation)|accepting|services|trade|practice|clinic|reviews|website|subjects? taught|teaches|hourly rate|
    experience|qualifications?
# Only people have these.
of_a_person: >-
  earnings|sick (days|leave)|ethnicity|medical history|blood (type|group)|
  dob|d o b|birth(?! ?place)|birthday|ssn|next of kin|emergency contact|marital|surname|forename|maiden|guardian|pronouns|home (address|phone)
# Only things have these, though they may be named after people.
of_a_thing: sku|isbn|barcode|brand|stock|vintage|breed|species
for_sale: price  # the same, unless they have whole names and the file is not named for things
reachable: phone|telephone|tel|mobile|e ?mail|address  # with these and whole names, they are people whatever else
honorifics: dr|mr|mrs|ms|miss|mx|prof|professor|doctor|rev|sir|mme|herr|frau
person_name: ^((full|display|legal|preferred|contact) )?name$|^(first|given|last|family|middle) ?name$|^(surname|forename|first|last|who|nom|prénom|vorname|nachname|nombre|apellidos?)$

# What is on. Each must match a whole header, apart from these words.
public_words: work|office|business|public|direct|desk|main|primary|clinic|practice|surgery|spoken|offered|taught|of|in|the|per|usual|name|number|no
public:
  private: "(?!)"
  staff: >-
    (job )?(title|role|position)|job|department|dept|team|division|unit|faculty|subjects?|special\w+|expertise|languages?|
    office|room|desk|floor|building|site|campus|branch|location|clinic|practice|surgery|hospital|company|organi[sz]ation|firm|
    (accepting|taking) new (patients|clients)|direct (line|dial)|phone|telephone|tel|fax|ext|extension|e ?mail( address)?|web ?site|web|url|(opening |working |consulting )?(hours|days?)|
    manager|reports to|supervisor
  offering: >-
    type|kind|category|services?|trade|profession|instruments?|levels?|areas?( covered)?|town|city|region|country|district|neighbou?rhood|qualifications?|degree|gender|
    (years )?experience( years)?|years|(average |avg )?rating|reviews|stars|(hourly |day |session |lesson |consultation |call out )?(rate|fee|price|cost)s?( hour| session| lesson)?|
    (teaches|offers|accepts|accepting|takes|taking|speaks|sees) (new )?(patients|clients|students|online|insurance|children|beginners|referrals|medicare|medicaid|walk ins)|
    new (patients|clients|students)|online|remote|telehealth|home visits|(wheelchair )?access(ible)?|insurances?( accepted)?|
    (days |next )?availab(le|ility)( days)?|opens?|closes?|bio|biography|about
  # Rows that are something of a private person's, such as an order or an appointment.
  records: >-
    (order|booking|ticket|job|repair|parcel|tracking|invoice)( id| ref)?|id|ref|reference|((order|delivery|repair|job) )?status|
    ((order|delivery|due|ship|shipped|required|pickup) )?(date|time|day)|due|eta|items?|products?|quantity|qty|(order )?total|price|
    carrier|courier|shipper
record_name: ^(order|booking|ticket|job|repair|parcel|tracking|invoice|appointment|case)( (id|ref|reference|number|no|code))?$
# A workplace's own, which may be a street address or a mobile number.
workplace: (work|office|business|clinic|practice|surgery) (address|street|mobile|cell|postcode|zip)
tallied: hours|days  # as numbers, these are time worked or taken off
# Not the workplace's, in a staff table: a bare phone number beside a home address, and mail at these.
own_phone: ^(phone|telephone|tel)( (number|no))?$
own_mail: gmail|googlemail|yahoo|hotmail|outlook|live|icloud|aol|proton(mail)?|gmx
# Beside a private person's name, in a table of things.
contact: phone|telephone|tel|mobile|cell|e ?mail|address|notes?|comments?|remarks|reason|balance|paid|owes|owed|arrears|due
# The name of a table of firms, and the headers about the person whom the owner deals with there.
firm: (supplier|vendor|wholesaler|distributor|manufacturer|maker|producer|brand|publisher|shipper|carrier|courier)s?$
contact_person: >-
  (contact|rep|representative|salesperson|account manager)( person)?( ((first |last |full )?name|title|e ?mail|phone|mobile))?$|^(mobile|cell|notes?|comments?)$
by_someone: >-
  ^(employee|staff|staff member|worker)( name)?$|
  (booked|ordered|reserved|borrowed|rented|bought|reported|requested) by|(issued|loaned|lent|sold|ship|bill) to
street: \d+\w? \w+( \w+)? (street|st|road|rd|avenue|ave|lane|ln|drive|dr|way|close|court|ct|boulevard|blvd|place|terrace|crescent)
