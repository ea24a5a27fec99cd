-- A made-up group of clinics. Model-written.
CREATE TABLE clinics (id INTEGER PRIMARY KEY, name TEXT, address TEXT, town TEXT, phone TEXT, parking TEXT, opening_hours TEXT);
CREATE TABLE specialties (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE languages (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE doctors (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, specialty_id REFERENCES specialties, clinic_id REFERENCES clinics,
  fee TEXT, accepting_new_patients TEXT, home_phone TEXT, salary INTEGER);
CREATE TABLE doctor_languages (doctor_id REFERENCES doctors, language_id REFERENCES languages);
CREATE TABLE patients (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, date_of_birth DATE, postcode TEXT, doctor_id REFERENCES doctors);
CREATE TABLE visits (id INTEGER PRIMARY KEY, patient_id REFERENCES patients, doctor_id REFERENCES doctors, visit_date DATE, reason TEXT);
INSERT INTO clinics VALUES (1, 'Riverside Clinic', '12 Mill Road', 'Leeds', '0113 496 0101', 'yes', 'Mon-Fri 8am-6pm'),
  (2, 'Oakwood Surgery', '4 Park Lane', 'Leeds', '0113 496 0202', 'no', 'Mon-Sat 9am-5pm'),
  (3, 'Harbour Health', '88 Dock Street', 'Hull', '01482 496 303', 'yes', 'Mon-Fri 9am-8pm'),
  (4, 'Minster Practice', '7 Castle Way', 'York', '01904 496 404', 'no', 'Tue-Fri 9am-1pm');
INSERT INTO specialties VALUES (1, 'Cardiology'), (2, 'Dermatology'), (3, 'Pediatrics'), (4, 'Neurology');
INSERT INTO languages VALUES (1, 'Spanish'), (2, 'Polish'), (3, 'Urdu'), (4, 'French');
INSERT INTO doctors VALUES (1, 'Anita', 'Rao', 1, 1, '£120', 'yes', '0113 496 0901', 91000), (2, 'Peter', 'Novak', 2, 1, '£90', 'no', '0113 496 0902', 88000),
  (3, 'Maria', 'Lopez', 3, 1, '£75', 'yes', '0113 496 0903', 79000), (4, 'James', 'Carter', 1, 2, '£140', 'no', '0113 496 0904', 97000),
  (5, 'Sara', 'Khan', 3, 2, '£70', 'yes', '0113 496 0905', 76000), (6, 'Helen', 'Brooks', 2, 3, '£95', 'yes', '0113 496 0906', 85000),
  (7, 'Omar', 'Farouk', 4, 3, '£160', 'yes', '0113 496 0907', 99000), (8, 'Claire', 'Dubois', 3, 3, '£80', 'no', '0113 496 0908', 78000),
  (9, 'David', 'Green', 1, 3, '£110', 'yes', '0113 496 0909', 90000), (10, 'Laura', 'Wilson', 2, 4, '£85', 'yes', '0113 496 0910', 82000);
INSERT INTO doctor_languages VALUES (1, 3), (2, 2), (3, 1), (3, 4), (5, 3), (7, 4), (8, 4), (8, 1), (10, 2);
INSERT INTO patients VALUES (1, 'Gordon', 'Pemberton', '1961-04-02', 'LS6 2QT', 1), (2, 'Yvonne', 'Thackeray', '1988-11-23', 'HU5 3RW', 6),
  (3, 'Barnaby', 'Ollerton', '1975-07-09', 'YO1 7HH', 10);
INSERT INTO visits VALUES (1, 1, 1, '2027-01-12', 'palpitations'), (2, 2, 6, '2027-02-03', 'eczema'), (3, 1, 4, '2027-03-15', 'angina');
