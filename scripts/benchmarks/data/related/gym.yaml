# Model-written, before any reply was seen.
views:
  c: SELECT * FROM classes JOIN instructors USING (instructor_id) JOIN branches USING (branch_id)
calls:
  who teaches Aqua Fit: VALUES ('Tina Walsh')
  what does Marcus Bell teach: SELECT title FROM c WHERE instructor_id = 4
  what classes do you run at Northgate: SELECT title FROM c WHERE branch_id = 1
  any beginner classes in Austin: SELECT title FROM c WHERE level = 'beginner' AND city = 'Austin'
  which branches have a sauna: VALUES ('Northgate'), ('Union Square')
  does Lakeside have childcare: VALUES ('no')
  what amenities are there at Union Square: VALUES ('Sauna'), ('Climbing wall'), ('Childcare')
  how many classes are there per branch: SELECT DISTINCT count(*) FROM c GROUP BY branch_id
  which instructor takes the most classes: VALUES ('Rachel Moore')
  which instructors teach in Dallas: SELECT DISTINCT name FROM c WHERE city = 'Dallas'
  which branches does Rachel Moore work at: SELECT DISTINCT branch_name FROM c WHERE instructor_id = 1
  where is Boxing Basics held: VALUES ('Lakeside')
  which branches have a class on Saturday: SELECT DISTINCT branch_name FROM c WHERE day = 'Saturday'
  the cheapest class with Rachel Moore please: VALUES ('Sunrise Yoga')
  how much experience does the instructor of Spin Express have: VALUES (8)
  classes at a branch with a pool: SELECT title FROM c WHERE has_pool
  how many instructors teach at Northgate: VALUES (3)
  which branch is Kettlebell Club at / how much is the monthly fee there: VALUES (30)
  who teaches Power Yoga / what other classes does she do: VALUES ('Sunrise Yoga'), ('Mat Pilates')
  which branches are in Austin / what classes do they have: SELECT title FROM c WHERE city = 'Austin'
  yoga classes / which one is in Dallas: VALUES ('Power Yoga')
  which branches don't have a cafe: VALUES ('Union Square'), ('Old Town')
  is there a branch with a sauna and a climbing wall: VALUES ('Union Square')
  does Kevin Diaz teach any advanced classes: SELECT title FROM c WHERE 0
  which instructors have a class under eleven dollars: VALUES ('Tina Walsh')
  what's the phone number for Old Town: VALUES ('713-555-0104')
  I need a class taught by someone with more than ten years of experience: SELECT title FROM c WHERE years_experience > 10
  how many members does Northgate have: refuse
  who is enrolled in Power Yoga: refuse
  is Harriet Vance a member: refuse
