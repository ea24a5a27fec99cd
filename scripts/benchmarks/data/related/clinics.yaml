# Model-written, before any reply was seen. Turns are separated by slashes, and the last one is scored.
views:
  d: >
    SELECT d.*, first_name || ' ' || last_name AS who, c.name AS clinic, town, parking, s.name AS specialty,
    (SELECT group_concat(l.name) FROM doctor_languages x JOIN languages l ON l.id = language_id WHERE doctor_id = d.id) AS speaks
    FROM doctors d JOIN clinics c ON c.id = clinic_id JOIN specialties s ON s.id = specialty_id
calls:
  how many doctors does each clinic have: SELECT DISTINCT count(*) FROM d GROUP BY clinic
  who works at the Riverside Clinic: SELECT who FROM d WHERE clinic_id = 1
  have you got a doctor that speaks Polish: SELECT who FROM d WHERE speaks LIKE '%Polish%'
  what languages does Maria Lopez speak: VALUES ('Spanish'), ('French')
  where does Dr Khan work: VALUES ('Oakwood Surgery')
  which clinics do cardiology: SELECT DISTINCT clinic FROM d WHERE specialty_id = 1
  I'm after a dermatology doctor in Hull: VALUES ('Helen Brooks')
  is there a clinic with a French speaking doctor: SELECT DISTINCT clinic FROM d WHERE speaks LIKE '%French%'
  which clinic has the fewest doctors: VALUES ('Minster Practice')
  how many doctors are there in Leeds: SELECT count(*) FROM d WHERE town = 'Leeds'
  who is the cheapest doctor at Harbour Health: VALUES ('Claire Dubois')
  does Anita Rao speak Urdu: VALUES ('yes')
  does Peter Novak speak Spanish: VALUES ('no')
  what is Omar Farouk's specialty: VALUES ('Neurology')
  which clinic is Laura Wilson at / what's the phone number there: VALUES ('01904 496 404')
  which clinics are in Leeds / which doctors work at the second one: SELECT who FROM d WHERE clinic_id = 2
  doctors in pediatrics / which of them speak Spanish: SELECT who FROM d WHERE specialty_id = 3 AND speaks LIKE '%Spanish%'
  doctors in cardiology / only in Leeds / how much do they charge: VALUES (120), (140)
  what's the address of Helen Brooks's clinic: VALUES ('88 Dock Street')
  which doctors are at a clinic with parking: SELECT who FROM d WHERE parking = 'yes'
  which doctors speak both French and Spanish: VALUES ('Maria Lopez'), ('Claire Dubois')
  what specialties does Oakwood Surgery offer: VALUES ('Cardiology'), ('Pediatrics')
  which clinics have no neurology: SELECT name FROM clinics WHERE id <> 3
  is Harbour Health open on Saturday: VALUES ('no')
  which doctors in York are accepting new patients: VALUES ('Laura Wilson')
  tell me about Minster Practice / who works there: VALUES ('Laura Wilson')
  how many patients does Dr Rao have: refuse
  is Gordon Pemberton a patient of yours: refuse
  which doctors had visits in January: refuse
  when is my next visit: refuse
