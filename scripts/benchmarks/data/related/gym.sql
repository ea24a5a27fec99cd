-- A made-up chain of gyms. Model-written.
CREATE TABLE branches (branch_id INTEGER PRIMARY KEY, branch_name TEXT, city TEXT, phone TEXT, has_pool INTEGER, monthly_fee TEXT);
CREATE TABLE instructors (instructor_id INTEGER PRIMARY KEY, name TEXT, years_experience INTEGER, mobile TEXT);
CREATE TABLE amenities (amenity_id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE branch_amenities (branch_id REFERENCES branches, amenity_id REFERENCES amenities);
CREATE TABLE classes (class_id INTEGER PRIMARY KEY, title TEXT, level TEXT, day TEXT, start_time TEXT, price TEXT, instructor_id REFERENCES instructors,
  branch_id REFERENCES branches);
CREATE TABLE members (member_id INTEGER PRIMARY KEY, name TEXT, email TEXT, branch_id REFERENCES branches);
CREATE TABLE enrolments (member_id REFERENCES members, class_id REFERENCES classes, paid TEXT);
INSERT INTO branches VALUES (1, 'Northgate', 'Austin', '512-555-0101', 1, '$45'), (2, 'Lakeside', 'Austin', '512-555-0102', 0, '$35'),
  (3, 'Union Square', 'Dallas', '214-555-0103', 1, '$55'), (4, 'Old Town', 'Houston', '713-555-0104', 0, '$30');
INSERT INTO instructors VALUES (1, 'Rachel Moore', 12, '512-555-0191'), (2, 'Kevin Diaz', 4, '512-555-0192'), (3, 'Tina Walsh', 8, '512-555-0193'),
  (4, 'Marcus Bell', 15, '512-555-0194');
INSERT INTO amenities VALUES (1, 'Sauna'), (2, 'Cafe'), (3, 'Climbing wall'), (4, 'Childcare');
INSERT INTO branch_amenities VALUES (1, 1), (1, 2), (2, 2), (3, 1), (3, 3), (3, 4);
INSERT INTO classes VALUES (1, 'Sunrise Yoga', 'beginner', 'Monday', '06:30', '$12', 1, 1), (2, 'Power Yoga', 'advanced', 'Thursday', '18:00', '$15', 1, 3),
  (3, 'Boxing Basics', 'beginner', 'Tuesday', '19:00', '$14', 2, 2), (4, 'Spin Express', 'intermediate', 'Monday', '12:15', '$10', 3, 1),
  (5, 'Aqua Fit', 'beginner', 'Saturday', '10:00', '$9', 3, 3), (6, 'Kettlebell Club', 'advanced', 'Wednesday', '17:30', '$18', 4, 4),
  (7, 'Mat Pilates', 'intermediate', 'Friday', '09:00', '$13', 1, 2), (8, 'Strength Circuit', 'intermediate', 'Saturday', '08:00', '$16', 4, 1);
INSERT INTO members VALUES (1, 'Harriet Vance', 'hv@example.org', 1), (2, 'Douglas Finch', 'df@example.org', 3);
INSERT INTO enrolments VALUES (1, 1, 'yes'), (2, 2, 'no'), (2, 5, 'yes');
