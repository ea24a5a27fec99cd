"""An invented clinic's spreadsheets."""

FILES = {
    "treatments.csv": """Treatment,Price,Supplier,Door code
Whitening,£250,Brightco,4471
Filling,£90,Acme,9921
Crown,£480,Brightco,1187
""",
    "questions.csv": """question,answer
Is there parking?,There is free parking behind the clinic.
Do you take my insurance?,We take most dental plans.
""",
    "slots.csv": """Date,Time,Dentist,Patient
2027-03-04,9:00,Dr. Priya Rao,Jo Bloggs
2027-03-04,9:30,Dr. Priya Rao,
2027-03-05,14:00,Dr. Tom Lee,
""",
}
PATIENTS = """Patient ID,First name,Last name,Postcode,Date of birth,Balance
1,Jo,Bloggs,LS1 4AB,1980-03-14,£20
2,Nadia,Okafor,M2 5CD,1975-11-02,£0
3,Sam,Patel,B3 6EF,1992-07-21,£45
"""
