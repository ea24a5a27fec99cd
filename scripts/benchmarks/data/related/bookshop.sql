-- A made-up bookshop, with made-up books. Model-written.
CREATE TABLE Author (AuthorId INTEGER PRIMARY KEY, Name TEXT, Country TEXT);
CREATE TABLE Publisher (PublisherId INTEGER PRIMARY KEY, Name TEXT, City TEXT, Phone TEXT);
CREATE TABLE Genre (GenreId INTEGER PRIMARY KEY, Name TEXT);
CREATE TABLE Book (BookId INTEGER PRIMARY KEY, Title TEXT, AuthorId REFERENCES Author, PublisherId REFERENCES Publisher, Price TEXT, Pages INTEGER,
  Year INTEGER, Stock INTEGER);
CREATE TABLE BookGenre (BookId REFERENCES Book, GenreId REFERENCES Genre, PRIMARY KEY (BookId, GenreId));
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, Name TEXT, Email TEXT, Postcode TEXT);
CREATE TABLE "Order" (OrderId INTEGER PRIMARY KEY, CustomerId REFERENCES Customer, OrderDate DATE, Status TEXT, ShipCity TEXT);
CREATE TABLE OrderLine (OrderId REFERENCES "Order", BookId REFERENCES Book, Quantity INTEGER, UnitPrice TEXT);
INSERT INTO Author VALUES (1, 'Grace Holloway', 'Ireland'), (2, 'Thomas Reed', 'Canada'), (3, 'Nina Patel', 'India'), (4, 'Victor Stone', 'Canada'),
  (5, 'Emma Lindqvist', 'Sweden');
INSERT INTO Publisher VALUES (1, 'Lantern Press', 'Boston', '617-555-0111'), (2, 'Blue Heron', 'Seattle', '206-555-0122'), (3, 'Marble Arch', 'London', '020 7946 0133');
INSERT INTO Genre VALUES (1, 'Mystery'), (2, 'Romance'), (3, 'History'), (4, 'Fantasy'), (5, 'Poetry');
INSERT INTO Book VALUES (1, 'The Salt Garden', 1, 1, '$14.99', 320, 2019, 6), (2, 'Winter Harbor', 1, 1, '$9.50', 210, 2021, 0),
  (3, 'Iron Crown', 2, 2, '$22.00', 640, 2018, 3), (4, 'Dragon Road', 2, 2, '$18.75', 512, 2022, 11), (5, 'Monsoon Letters', 3, 3, '$12.00', 180, 2020, 4),
  (6, 'Empire of Tea', 3, 1, '$27.50', 450, 2023, 2), (7, 'The Silent Witness', 4, 3, '$11.25', 298, 2017, 9), (8, 'Cold Trail', 4, 3, '$8.99', 260, 2024, 0),
  (9, 'Midnight Ferry', 4, 2, '$13.40', 305, 2025, 7), (10, 'Small Birds', 5, 1, '$10.00', 96, 2022, 5);
INSERT INTO BookGenre VALUES (1, 1), (1, 2), (2, 2), (3, 4), (3, 3), (4, 4), (5, 2), (6, 3), (7, 1), (8, 1), (9, 1), (10, 5);
INSERT INTO Customer VALUES (1, 'Walter Quimby', 'wq@example.org', '02134'), (2, 'Beatrice Fenwick', 'bf@example.org', '98101');
INSERT INTO "Order" VALUES (5001, 1, '2027-01-05', 'delivered', 'Denver'), (5002, 2, '2027-02-11', 'shipped', 'Portland'),
  (5003, 1, '2027-02-25', 'pending', 'Denver'), (5004, 2, '2027-02-27', 'pending', 'Austin');
INSERT INTO OrderLine VALUES (5001, 1, 2, '$14.99'), (5001, 3, 1, '$22.00'), (5002, 7, 1, '$11.25'), (5003, 4, 3, '$18.75'), (5003, 1, 1, '$14.99'),
  (5003, 10, 1, '$10.00'), (5004, 6, 4, '$27.50');
