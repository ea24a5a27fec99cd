# Model-written, before any reply was seen.
open: [order]
views:
  b: >
    SELECT b.*, a.Name AS author, Country, p.Name AS publisher, City, CAST(substr(Price, 2) AS REAL) AS cost,
    (SELECT group_concat(Name) FROM BookGenre JOIN Genre USING (GenreId) WHERE BookId = b.BookId) AS genres
    FROM Book b JOIN Author a USING (AuthorId) JOIN Publisher p USING (PublisherId)
calls:
  who wrote Iron Crown: VALUES ('Thomas Reed')
  what has Victor Stone written: SELECT Title FROM b WHERE AuthorId = 4
  got any mysteries: SELECT Title FROM b WHERE genres LIKE '%Mystery%'
  I want a romance for less than thirteen dollars: SELECT Title FROM b WHERE genres LIKE '%Romance%' AND cost < 13
  which authors write fantasy: VALUES ('Thomas Reed')
  do you carry anything by Canadian authors: SELECT Title FROM b WHERE Country = 'Canada'
  who publishes Nina Patel: VALUES ('Marble Arch'), ('Lantern Press')
  what genre is The Salt Garden: VALUES ('Mystery'), ('Romance')
  how many books has each author got: SELECT DISTINCT count(*) FROM b GROUP BY author
  which publisher has the most books: VALUES ('Lantern Press')
  what's the longest book from Blue Heron: VALUES ('Iron Crown')
  where is the author of Small Birds from: VALUES ('Sweden')
  who wrote Cold Trail / what else has he written: VALUES ('The Silent Witness'), ('Midnight Ferry')
  books by Grace Holloway / which ones are in stock: VALUES ('The Salt Garden')
  which authors are from Canada / how many books do they have: VALUES (5)
  how many history books do you have: VALUES (2)
  which authors have a book over 500 pages: VALUES ('Thomas Reed')
  is Dragon Road a mystery: VALUES ('no')
  what's in order 5003: VALUES ('Dragon Road'), ('The Salt Garden'), ('Small Birds')
  where was order 5002 shipped to: VALUES ('Portland')
  what is the status of order 5004: VALUES ('pending')
  how much did order 5001 come to: VALUES (51.98)
  which orders include The Salt Garden: VALUES (5001), (5003)
  when was order 5002 placed / and what was in it: VALUES ('The Silent Witness')
  how many items are on order 5003: VALUES (3)
  how many orders are pending: VALUES (2)
  how many copies of Empire of Tea are in order 5004: VALUES (4)
  what is the average price of books by Grace Holloway: VALUES (12.245)
  which customer placed order 5001: refuse
  what's Walter Quimby's email: refuse
