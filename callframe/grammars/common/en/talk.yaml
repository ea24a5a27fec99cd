# How to tell talk from conditions. Only words that fit no slot are judged. docs/reference/domains.md explains the keys.

may_be_values: [occasion]  # to a florist, "for a funeral" is the request
lists:
  relative:
    - wife | husband | partner | spouse | fiance | fiancee | girlfriend | boyfriend | son | sons | daughter | daughters | mother | father
    - mom | mum | dad | parents | folks | sister | sisters | brother | brothers | aunt | auntie | uncle | cousin | cousins | niece | nephew
    - grandmother | grandfather | grandma | grandpa | granny | grandparents | grandson | granddaughter | grandchildren | grandkids | in laws
    - family | relatives | friend | friends | buddy | pal | mate | neighbor | neighbour | roommate | colleague | coworker | co worker | boss
  someone: ["(my | our | his | her | a | an | some) [old | older | younger | little | big | best | good | dear | eldest | youngest | new] <relative> [in law | of mine | of ours]"]
  occasion:
    - wedding | funeral | birthday | anniversary | graduation | reunion | christening | honeymoon | retirement | vacation | holiday | holidays
    - interview | conference | meeting | celebration | getaway | baby shower
  # "Honey" and "sugar" are left out: they may be things to eat.
  address: [dear | dearie | darling | love | luv | sweetie | sweetheart | hon | hun | mate | pal | buddy | dude | man | bro | friend | guys | folks | ma'am | miss | mister | young (man | lady)]
  subject: [i | we | he | she | they]
  helper: [am | is | are | was | were | has | have | had | will | would | does | do | did | can | could | should | may | shall]
  verb: [is | are | was | were | has | have | had | will | just | got | keeps | lives | live | works | moved | said | says | told | went | died | broke | came | left]
  link: [and | but | so | because | cause | since | as | though | anyway]
  stress: [really | just | also | still | actually | desperately | urgently | badly | kind of | definitely]
  seek:
    - discover | seek | seeking | hunt [for | down] | hunting | browse | browsing | explore | exploring | research | researching | fetch | grab | secure
    - track down | dig up | scout [out] | sort out | figure out | work out | line up | hook (me | us) up | set (me | us) up | fix (me | us) up
    - locating | searched | obtaining | arranging | organize | organise | acquire | procure | retrieve | recommending | suggesting | point (me | us)
    - check out | checking out | look into | looking into | come up with | learn | choosing | picking | selecting | advise | guide (me | us) | lookup
  thing: [that | it | this | those | them | him | her | "(your | the | that | those | my) _"]

interjections:
  - (sorry | pardon me | excuse me) [about (that | this | the _)]
  - (oh | hello | hi | hey) [there] [<address>] | oops | whoops | anyway | you see | you know
  - <start> [oh] (yes | yeah | okay | well | right)
  - (hang | hold) on [a (second | sec | minute | moment)] | no wait | (one | just a) (second | sec | moment)
requests:
  - "[<link>] (i | we) [<stress>] (need | want | wanted | would [<stress>] (like | love | prefer) | (am | are | was) [<stress>] (looking | hoping | wondering | trying | searching))"
  - (and | so | but) [<stress>] (need | want | wanted | would [<stress>] (like | love) | [am] (looking | hoping) | was (hoping | wondering))
  - "[<link>] ([please] (can | could | would | will) you | do you (have | know | sell) | have you got | (is | are) there | [please] (show | find | give | get | tell | help | book) (me | us))"
  - "[<link>] (how (much | many) | (what | how) about | (what | when | where | which | who) (is | are | does | do | time | can))"
openers:
  - "[<link>] (<subject> | it (is | was | has | can | must | should | needs) | this is | there is | (my | our) _ [_] [_] <verb> | let me)"
  - "[<link>] <helper> (i | we | you)"
  - (the _ | things | everyone | everybody) (just | keeps | says | is (being | at the | a bit | so | too) | (has | have) (all | just | been)) | (my | our) <relative> _
  - (because | since | and | but) the _ <verb> | the _ (is | keeps) (ringing | barking | crying | boiling)
  - so (any | what | which | where | please | find | show | list | a | an)
  - (excuse | forgive) (my | the) | you (sound | have been)
orders:
  - (put | turn | switch | give | leave) <thing> (down | off | back | away | alone) | stop (that | it | _ (your | her | his | the)) | get (down | off <thing> | out of the)
  - do not touch | sit (down | still) | come here | be quiet | shush | cut it out | knock it off
unbroken:
  - (that | which | where | when | while | if | whether | unless | as long as | provided | what | who | how | somewhere | something | anything | place | one) (<subject> | it | there | my | our)
  - <subject> <helper> (i | we | you)

courtesies:
  - (hello | hi | hey | good (morning | afternoon | evening) | thanks | thank you [very much | so much] | bye | goodbye) [there] [my] <address>
  - thank you kindly | many thanks | much obliged
idioms:
  - (yes | yeah | no | oh | okay | sorry | please | right | well | listen | look | cheers | now) [my] <address>
  - <someone> (lives | live | is living | works | studies)
padding:
  - (dear | dearie | darling | sweetie | sweetheart | luv | mate | dude | bro | ma'am) <end>
  - <start> [oh] (dear | darling | mate | dude | man | listen | morning to you) | (hello | hi | hey | thanks | thank you) (honey | sugar | everyone | everybody)
  - hiya | oi | howdy | yo | greetings | good day | cheers | ta | gosh | golly | gee | geez | jeez | wow | oops | whoops | ooh | aw | ugh | phew | yikes | alas
  - (my | oh) (goodness | god | word | lord) | goodness [me | gracious] | good (grief | heavens | lord) | for (goodness | heaven | god) sake | bless you | damn | darn | bloody | freaking
  - honestly | frankly | truly | seriously | literally | obviously | apparently | unfortunately | fortunately | luckily | sadly | naturally | personally
  - desperately | urgently | urgent | badly | dearly | terribly | awfully | greatly | gladly | eagerly | genuinely | potentially | presently | lately | recently
  - to be (honest | frank | fair | clear) | to tell [you] the truth | believe it or not | by the way | by any chance | as it happens | as a matter of fact | in fact | in that case
  - if (at all possible | [it is | that is] at all possible | you please | you (would | could) be so (kind | good)) | (would | could) you be (so (kind | good) as | kind enough | a dear and)
  - (do | doing) me a (favor | favour) | (give | lend) me a hand | when you (get | have) a (chance | moment | minute) | (happen | happens) to (have | know | be)
  - (sorry | hate) to (bother | trouble | disturb) you | (a | one) quick question | i (reckon | gather | imagine | presume | am afraid) | fingers crossed | for a change | for ages
  - (would | will | is | sounds | looks | that is) [be] [just | really | so] (lovely | wonderful | marvelous | marvellous | splendid | brilliant | fantastic | terrific | amazing | fab | super | grand | ideal | helpful | excellent)
  - (i | we) (would | will) be [very | so | most | really] (grateful | thankful | obliged | pleased | delighted) | (suits | suit | meets | fits) (my | our) needs | do the trick
  - (i | we) (am | are) [really] (dying | keen | eager | itching | desperate | anxious | longing) (to | for) | in the (mood | market) for | (am | are | been) craving | (desire | fancy) (a | an | some | to)
  - (you | to | me | us | please | i | am | are | help | in | with | and | <start>) <seek>
  - (am | are | be | on | and | some | about | for) (heading | headed | travelling | traveling | riding | eating | dining | moving | relocating)
  - (to | can | should) (dine | move (to | out | house | somewhere | <end>) | relocate | head | ride | grab a bite) | getting ready | get started | (a | my) (short | little | quick) [business] (trip | break | vacation)
  - (is | are | would be | works | suits me) (better | best) <end> | (is | are | be) good enough | (here | there | town | am in _) (for | on) business | would most like | hunting <end>
  - (any | some | your | a few | a) (suggestion | recommendation | suggestions | recommendations | ideas | advice | tips | thoughts)
  - "[a] [little | tiny | wee] (bit | tad | touch | little) [more] (slower | slowly)"
  - for (my | our | his | her | a | an | the) [<relative> | job | work | school | college | business | big] [<relative>] <occasion>
  - to (attend | celebrate) (my | our | his | her | a | an | the) [_] <occasion>
  - (see | visit | visiting | meet | meeting | surprise | join) (<someone> | family | friends | relatives) | for <someone>

aside:
  - <start> [_] (put <thing> (down | back | away) | leave <thing> alone | (stop | quit) (that | it | _ (your | her | his | the) _) | cut it out | knock it off | give <thing> back) [_] <end>
  - <start> [_] (get (down | off <thing>) | sit (down | still) | come here | be quiet | quiet down | shush | shh | settle down | go (away | outside | to bed)) [_] <end>
  - (i am | mommy is | mummy is | daddy is) on the phone
  - <start> (let me | while i) [just] (get | grab | find | fetch | put on | check) (my | a) (_ | _ _) <end>
complaint:
  - <start> (this | that | it) is [so | just | really | getting] (ridiculous | absurd | useless | hopeless | annoying | frustrating | a joke | a nightmare) <end>
story:
  - <start> [<link>] <someone> (lives | live | is living | works | studies | [just] moved) [out | over | up | down] (in | to | there | here) [_] [_] <end>
  - <start> [<link>] (i | we) (am | are | feel) [feeling] [so | very | really | a bit] (bored | hungry | starving | starved | excited | tired | stuck | stranded | lonely | nervous | new here) <end>
  - <start> [i] hope you are (well | doing well) <end>
  - <start> (i | we) have (the | a) (doctor | dentist | hairdresser) [appointment] [on] _ <end>

statements:
  - <start> [<link>] (<subject> | my | our | his | her | it | this | that (is | was) | there (is | was) | the _ [_] <verb> | <someone> | someone | somebody | everyone | everybody | things | let me)
  - <start> (because | since | while i | get out of the | do not touch)
  - <start> [<link>] (you (are | sound | have been | must) | (excuse | forgive) (my | the))
narratives:
  - <start> [<link>] (<subject> | it | (my | our | the) _ [_]) [just | finally | recently | always] (was | were | had | went | said | says | told | thinks | came | did | used to | (has | have) (been | had | just) | keep | keeps)
  - <start> [<link>] ((i | we | he | she) (am | are | is | feel) (so | such | a bit | a little | feeling | getting | kinda | kind of) | you | it is (my | our | his | her) | <someone> is (having | getting | turning))
wishes:
  - need | needs | want | wants | like | likes | love | loves | prefer | prefers | hate | hates | wish | looking | searching | hoping | interested | require | requires
  - must | should | (has | have | got) to | ought | only | not | no | never | without | with | rather | better | fine | okay
  - (i | we | he | she | they) can | (it | they) (has | have | takes | allows)
  - (i | we) ((am | are | will be) (going | coming | leaving | staying | heading | living) | live | work) (to | from | near | in | at) | (i am | we are) (in | at | near | on | into)
  - (is | are) coming (too | along) | (i | we) (use | own) | thinking of
  - enjoy | fancy | thinking about | in the mood | ((will | would) be | sounds) (good | great | perfect | nice | ideal)
conditions:
  - allergic | allergy | allergies | intolerant | wheelchair | disabled | disability | handicapped | accessible | vegan | vegetarian | kosher | halal | celiac | coeliac
  - (bad | sore | broken | weak | injured) (back | leg | knee | knees | hip | foot | ankle | heart) | hard of hearing | deaf | blind | pregnant | crutches | diabetic | asthma
  - (craving | crave | fancy | feel like | (fan | lover) of | (mood | hungry | dying | itching) for) [a | an | some] _
  - (i am | we are | is) (expecting <end> | _ (months | weeks) (along | gone)) | (plans | dates | date) (might | may | could) | (have | has) (not got | no) [a | an | any] _ | (do | does) not (have | own) (a | an | any) _
  - frail | infirm | paralysed | paralyzed | walker | (walking | zimmer) (stick | frame) | (guide | service | support) (dog | animal) | unaccompanied | voucher | coupon | gift card
  - (it | they | place) (can not | must | should | (has | have | needs | need | ought) to | had better)
  - (bringing | bring | carrying | travelling with | traveling with) (my | our | a | an | his | her | some) | afford | budget | allowed | (pet | dog | kid | child | family | eco | budget) friendly
  - (that | which | who) (takes | take | allows | allow | accepts | accept | serves | serve | offers | offer | has | have | speaks | sells | includes)
  # The place is one that the request points back to.
  - (lives | live | living | works | studies | moved) [out | over | up | down] (in | to | near) ... ((get | go | fly | travel | out | over | up | down | any _ | _ _ in) there | nearby | (near | close to) (her | him | them | there))

examples:
  aside:
    - put that down | billy stop hitting your sister | get off the table | not now sweetheart | go and wash your hands | leave the cat alone
    - don't touch that | emma come back here | kids be quiet | turn that television down | shut the door will you | eat your dinner
    - mommy will be there in a minute | i'm talking to someone | can somebody get the door | give it to your brother | go ask your father
    - down boy | bad dog | rex get in your basket | take your shoes off | stop jumping on the couch | finish your homework | spit that out
    - honey where are my keys | george have you seen my glasses | pass me that pen | just leave it on the counter | i'll be right with you
    - the dog is barking | the baby is crying | someone's at the door | that's the doorbell | my other phone is ringing | the kettle is boiling
    - the kids are screaming | my dog is going crazy | the cat just jumped on me | i dropped the phone | i spilled my coffee | something's burning on the stove
    - let me find a pen | let me write that down | i'm getting my diary | i need to find my glasses | i was talking to my son | that wasn't meant for you
    - sorry about the noise | it's very loud in here | there's a truck going past | the line is crackling | my signal is bad | i had to sneeze
    - i'm just pulling over | i was on mute | i lost my train of thought | where was i | let me ask my husband | my battery is low | keep it down in there
    - jack turn the music off | mind the step sweetie | put your coat on | no more biscuits for you | hush now | play nicely you two | i said in a minute
    - there's a delivery man at the door | the radio is too loud | excuse the racket | they're drilling next door | the alarm is going off | the washing machine is spinning | hand that back to her
  complaint:
    - this is ridiculous | what a nightmare | i'm fed up | this is taking forever | you're not much help | i hate these machines | stupid computer
    - i've been on hold for an hour | this is so frustrating | i've had enough of this | unbelievable | what a mess | you've got to be kidding
    - i already told you that | i've called three times today | your website is useless | i'm losing my patience | for crying out loud | what a pain
  story:
    - my daughter lives in ohio | my son just moved to leeds | she's having a baby | my sister is getting married | my grandson is graduating
    - my mother is turning ninety | it's my wife's birthday | it's our anniversary | my uncle passed away | my father has been poorly | he just had an operation
    - i haven't seen her in years | we haven't been there since our honeymoon | i miss my family | they invited us over | she doesn't know i'm coming
    - it's a surprise | i want to surprise her | we're celebrating | i got a promotion | i just retired | i start a new job soon | i finished my exams
    - my boss is sending me | i have a job interview | work has been crazy | i've had a long day | it's been a rough week | i finally have some time off
    - i need a break | i need to get away for a while | i want to get out of the house | i deserve a treat | i could use a holiday | i want to have some fun
    - i'm bored | i'm bored out of my mind | i have nothing to do | i've got some time to kill | i'm free all day | i'm feeling adventurous | i'm so excited
    - i'm hungry | i'm starving | my stomach is rumbling | i skipped lunch | i don't feel like cooking | there's nothing in the fridge | we're getting peckish
    - i'm not feeling well | i feel a bit under the weather | i've been sick | i'm overdue for a checkup | i've been putting it off | i'm a little worried
    - my hair is a mess | i look terrible | i want a fresh start | it's time for a change | i've been thinking about it for a while | i've been meaning to call
    - i just moved here | i'm new in town | we're relocating | my lease is ending | our landlord is selling the house | i'm moving out | we've outgrown our place
    - i'm visiting for a few days | i'm in town on business | we're on vacation | i'm planning a trip | i'm going away soon | i don't know the area | i'm a tourist
    - my friends are coming over | my in laws are visiting | i'm meeting an old friend | i have a date | we're having a night out | my cousin is staying with us
    - my friend told me about you | my neighbor recommended you | my son gave me this number | i saw your advert | my wife asked me to call | i heard good things
    - i've never done this before | this is my first time calling | i'm not good with technology | i'm not very good on the phone | my granddaughter usually does this
    - i'm eighty years old you know | my memory isn't what it was | my hearing isn't so good | my english is not very good | i'm getting forgetful | silly me
    - i always mix them up | i keep forgetting | i got confused | my mistake | i misspoke | i wasn't thinking | i read it wrong | my head is all over the place
    - my car broke down | i missed my connection | i'm stuck here | our plans fell through | something came up | my plans have changed | the meeting got moved
    - i have the dentist that day | i'm working that day | i've got a lot on | i'm calling from work | i'm on my lunch break | i'm in the car | i just woke up
    - it's raining here | lovely weather today | it's freezing outside | what a beautiful morning | i'm sick of the snow | it's been so hot lately
    - how are you today | hope you're having a nice day | nice to talk to you | you have a lovely voice | happy new year | i hope you can help me
    - you've been very helpful | that's very kind of you | you're a lifesaver | i appreciate your patience | sorry to be a nuisance | i know it's a long shot
    - that's rather a lot | that's a relief | what a shame | that's good news | that's interesting | i didn't expect that | that makes sense | fair enough
    - i'll think about it | i'll talk it over with my wife | i'll call back later | i haven't made up my mind | i'm only curious | i can't wait | wish me luck
    - i used to live there | i grew up there | we go every year | i've always wanted to go | my husband used to handle this | i went to college there
    - my brother works at a bank | she's a nurse | he's at university | they bought a new house | my team made the final | we won some money | we just got engaged
    - my old one closed down | the last one retired | i wasn't happy with the last one | the neighbors are driving me mad | it's a long story | life is short
    - this is margaret speaking | it's me again | i called earlier | i'm calling for my mother | i'm asking for a friend | i promised her i would | she'll be thrilled
    - i'm such a klutz | i'm hopeless at this | i'm a bit of a worrier | i'm all in a muddle | i'm exhausted | i'm over the moon | i'm stressed out | i'm in a good mood
    - i'm feeling lazy | i'm restless | i'm feeling down | i'm homesick | i'm burnt out | i'm sick of staying in | i'm going stir crazy | i'm half asleep | i'm embarrassed to ask
    - i've caught the flu | i've lost my voice | i have a bit of a cough | i didn't sleep a wink | i've had too much coffee | i just ate | i only just got home | i overslept
    - we had a falling out | we broke up | i got divorced last year | we made a bet | we had a wonderful time last year | i lost my job | i quit my job | i passed my driving test
    - my doctor says i need a rest | my wife says i work too hard | my kids think i should travel | everyone keeps telling me to try it | my sister said you'd know
    - we're planning a surprise party | we're having a family get together | we're hosting a dinner | i'm organising a reunion | i'm treating my parents | i'm the best man
    - my niece has a recital | my son has a big game | my aunt is in hospital | my cousin had twins | my dad is retiring | my friend is opening a shop | my brother is home from the army
    - my wife is out of town | the kids are at camp | my partner is working late | my parents are away | the house is empty | the builders are in | the power is out at home
    - my laptop died | my internet is down | my phone is about to die | i couldn't work out the website | i tried looking online | i wrote it down somewhere | i lost the piece of paper
    - you sound nice | you're very patient | you're a star | you must be busy | you have a funny accent | you're better than the last one | i like your voice | good to hear a friendly voice
    - forgive my accent | excuse my cough | pardon my french | bear with an old woman | sorry for rambling | sorry to keep you | apologies for calling so late | thanks for your time
    - i got my tax refund | payday was yesterday | i came into some money | i've been saving for months | i have leave to use up | summer is coming | the holidays are nearly here | term has ended
    - i'm walking the dog | i'm making dinner | i'm watching the game | i'm waiting for the bus | i'm doing the ironing | i'm sitting in the garden | i'm at my desk | i'm taking notes
    - the traffic was awful | the concert got called off | the party was a disaster | the weather has turned | the days are getting longer | the year has flown by | time flies
    - i'm getting ready for a trip | i'm thinking of moving | i plan to relocate | i want to do some travelling | i'd like to see the world | i need a change of scene | i need some fresh air
    - i want to try something new | i'd like to get out more | i want to spoil myself | i need to unwind | i want to make the most of it | i need to get my life in order | i want to impress her
    - i'm tired of my own cooking | i'm bored of the same old thing | i haven't eaten all day | i could eat a horse | i'm famished | i've worked up an appetite | we're done shopping
    - this area has gone downhill | my rent went up | my roommate is leaving | we're starting a family | i got into university | i've been transferred | my company is opening an office
    - i'm no expert | i don't know much about it | i'm not sure where to start | i have no clue | i'm bad with dates | i always get those wrong | i can never remember | i muddled them up
    - he's always late | she never calls | he loves surprises | she's been asking for months | they keep inviting me | he'll kill me if i forget | she's a lovely girl | he's doing much better
    - it's been a while | it's been years | it's about time | it's a big day for us | it's a special occasion | it's all a bit last minute | it's complicated | it doesn't happen often
    - i'm a teacher | i'm a retired engineer | i run a small bakery | i'm a widow | i have six grandchildren | i've lived here all my life | i've been a customer for years | i'm an old hand
    - let's get started | here we go | here's the thing | let me explain | long story short | funny you should ask | never a dull moment | such is life | what a day | better late than never
    - my son is running a race | my daughter is in a competition | his team is in the playoffs | we're playing at a festival | i'm giving a talk | i'm singing in a show | she has an exhibition
    - i have to see a customer | my manager asked me to go | i'm going to a trade fair | the firm is sending me on a course | we're signing a contract | i've got a business meeting
    - i've always dreamed of seeing the ocean | i've long wanted to visit the desert | it's on my bucket list | they say the scenery is wonderful | i want to see where my father grew up
    - my nephew set this up for me | my daughter taught me to use this | my brother bought a boat | my friends have a cabin | my cousin built a house | my aunt has a farm out there
    - it's a gift for my husband | it's a treat for the two of us | it's my present to her | it's a reward for passing | he asked me to marry him | we've just had our first grandchild
    - a friend is feeding the cat | my mother is minding the children | the dog is staying with the neighbours | we're having the kitchen done | the plumber is here | they're painting the hall
    - my sister has just had a baby and i want to meet him | my mother is ill and i want to see her | my friend had an accident and i'm going to visit | i'm going to help out for a bit
  name:
    - tommy | billy | johnny | sarah | emma | jack | lucy | max | sam | michael | katie | ben | oliver | mia | noah | sophie | charlie | david | anna | maria
    - jose | priya | ahmed | chloe | ethan | liam | susan | harold | bobby | jenny | buster | bella | sweetie | darling | kids | boys | girls | mum | grandpa
  wanted:
    # Conditions that are put as facts about the caller.
    - i have a dog | we have two cats | my dog is coming too | i've got a puppy | i can't leave my parrot behind | she has a guide dog | we own a labrador
    - i use a walker | my husband can't manage stairs | i'm on crutches | she is blind | he is deaf | i can't walk far | my mother has trouble walking | i need oxygen
    - i don't eat meat | my son can't have dairy | she doesn't eat pork | i'm diabetic | nuts make him ill | i'm off gluten | we don't drink | i'm on a low salt diet
    - i smoke | i'm a smoker | i can't stand smoke | i'm a light sleeper | i get travel sick | i'm very tall | i'm pregnant | i'm scared of small planes | i get claustrophobic
    - i'm a student | i'm a senior citizen | i'm a veteran | i'm a member | i have a coupon | i have a voucher | i'm on medicaid | i don't have insurance | my insurer is aetna
    - i'm short of money | money is tight | i'm broke | i can only pay cash | i'm paying with points | i don't want to spend much | price is no object
    - i don't have a car | i'll be driving so i have to park | i drive an electric car | i'm coming by bike | i rely on the bus | we have a camper van
    - i have a lot of luggage | i'm taking my skis | i've got a surfboard | i have golf clubs | we have a stroller | i have a cello with me | my bike is coming along
    - we have a toddler with us | the kids are coming | my son is flying alone | she's only six | it's for a child | we are a large group | there will be a dozen of us
    - i only speak spanish | my mother speaks no english | i work nights | i can only do weekends | i finish work late | i'm in a hurry | it's an emergency | i'm a beginner
    - i have a toothache | i have a rash | my eyes hurt | my knee is swollen | my tap is leaking | i have curly hair | i work from home so internet matters
    - i live in springfield | i'm in the north end | we're staying near the harbour | i'm at the station | it's kalamazoo | i'm going to lisbon | i'm coming from osaka | i work downtown
    - i have a hamster | my cat goes wherever i go | we keep horses | i have a service animal | i've got a canoe | i have a huge trunk | we have lots of gear | i'm carrying medicine
    - i have asthma | i have a heart condition | my son has special needs | i have a bad hip | i broke my leg | i had knee surgery so stairs are hard | she has dementia | i wear a hearing aid
    - i'm jewish | we're hindu | i'm a pescatarian | i gave up sugar | i've stopped drinking | shellfish makes me sick | i'm watching my weight | i react to feathers
    - i'm a pensioner's carer | i'm over sixty five | i'm in the navy | i'm unemployed | i'm on benefits | i get a corporate rate | i'm under eighteen | i'm not a citizen | i have bad credit
    - i'm a big guy | i'm left handed | i have wide feet | i'm a size twelve | i get seasick | i'm afraid of heights | my son is terrified of needles | noise keeps me awake
    - we have a baby | we've got twins in a pram | i'm breastfeeding | the children are small | i lost my licence so i can't drive | i don't own a smartphone | i'm paying by card
    # The same, told as a story. These are what the examples of stories must be told from.
    - my partner is due in a few weeks | she's in her third trimester | i'm having a baby soon myself | we're expecting and she's quite far on | i gave birth last month
    - i have to feed the baby every two hours | our youngest isn't walking yet | the baby will be on my lap | my grandson is only four | he's twelve and has never been on his own
    - my nan is very unsteady on her feet | my father is ninety and gets out of breath | she's elderly and needs a hand | he falls a lot | my mother is housebound | she tires very easily
    - my husband has alzheimer's | my mother gets lost and forgets where she is | he can't be left alone | my son has meltdowns | she has a learning difficulty | he doesn't talk
    - i had a fall last week and i'm still limping | i had an accident and can't bend my leg | i've just come out of hospital | i had a bypass in the spring | i slipped a disc | i had my foot operated on
    - my wife had a stroke and can't use her arm | he was wounded and lost a leg | she's had a transplant | he's being treated for cancer | my daughter has seizures | i have kidney failure
    - i have cerebral palsy | i have lung disease | i've got gout | i have a weak immune system | i faint easily | i suffer from vertigo | i have a bladder problem | i get anxious in crowds
    - my eyesight is nearly gone | i can't see to read | i can't hear announcements | i use sign language | i'm colour blind | i have a stammer | i'm dyslexic | i can't use my hands much
    - my medication has to be refrigerated | i have to inject myself | i'm hooked up to a machine at night | i have a metal plate in my leg | i wear a brace | i get about on a scooter
    - eggs bring him out in hives | she swells up if she has sesame | dust makes me wheeze | i turned veggie | i was told to cut out fat | we're giving up meat for lent | i'm fasting
    - we're a church group | it's a class outing | we're a party of pensioners | the whole choir is going | it's a stag do | we're a sports club | we can't be separated | we have to stay together
    - i used to be a soldier | i served in the air force | i'm a first responder | i'm an nhs worker | i work for the government | i'm still at college | i get the old age pension
    - i was sent a discount code | someone gave me a gift certificate | i've collected a lot of points | i have a loyalty card | i'm owed a refund from before | work is footing the bill
    - i was laid off so i have to be careful with money | i'm living on a pension | things are tight this month | i don't get paid until the end of the month | i have no bank account
    - my dates aren't fixed yet | i might have to change it later | i may need to back out | the date could move | i don't know yet when i'm coming back | it all depends on my visa
    - i'll be working during the journey | i have calls to take on the way | i have to sleep on the way | i have another train to catch after | i can't be late | i'm meeting a ship
    - i'll have my saxophone | i'm taking a lot of equipment | we've got camping gear | i'm moving all my things | i have a firearm | i've got something fragile | the ferret is moving with us
    - my passport was stolen | my licence has run out | i have no photo id | i'm here on a student visa | i'm a minor | i don't have an email address | i'm not online
    - i had a bad experience with that company | i was sick the last time i took the coach | i'm frightened of flying | lifts scare me | i'm very overweight | i take up two seats
    # Tastes.
    - i love sushi | i'm craving tacos | i feel like noodles | we're into jazz | my wife likes the seaside | i'm a fan of modern art | the kids love animals | i enjoy hiking
    - i don't like crowds | i hate spicy food | i prefer a woman | i'd rather sit by the window | she wants a garden | he insists on a balcony | i usually go with lufthansa
    - i'm after something quiet | i was thinking of somewhere romantic | i'd like a view | i need parking | i want it furnished | we need a crib | i want to swim | i want to sit outside
    # Conditions put outright.
    - that takes dogs | it has to have a pool | it must be quiet | it should be near the beach | they have to deliver | it needs a lift | it can't be too noisy
    - a gym would be nice | breakfast is a must | wifi is important | the ground floor is best | pets should be welcome | the reviews must be good | safety matters most
    - with a sea view | with extra legroom | with free parking | without stairs | no smoking | not too crowded | nothing fancy | only organic | near a park | close to the subway
    - pet friendly | gluten free | air conditioned | highly rated | open late | family run | good for children | live music | outdoor seating | step free | brand new | second hand
    - something cosy | somewhere lively | the red one | in a large size | made of leather | a female doctor | for my dog | for toddlers | for beginners | on the top floor | lie flat beds
    - so i can sleep | so i can charge my laptop | where i can work | if it's refundable | as long as it's clean | unless it's full | make sure it's safe | keep it simple | avoid the motorway
    - put me by the aisle | leave out the chains | get me a big one | add a child seat | include breakfast | sort them by rating | skip the fancy ones | take off the onions
    - wifi | parking | balcony | pool | kosher | organic | quiet | luxury | pets | dogs | skis | garden | spicy | sushi | furnished | waterproof | blue | dublin | tokyo | ryanair | discount | delivery
    # Questions and requests, whether or not a line can serve them.
    - does it have a shower | is it haunted | do they take cards | can i bring a guest | is there a dress code | do i need to register | are children welcome | is it safe at night
    - can you text me that | send me an email | i want a refund | i want to make a complaint | i lost my wallet | i forgot my password | my card was declined | i was charged twice
    - my order hasn't arrived | my suitcase is missing | the app won't open | i'd like to open an account | i need to pay a bill | i want to change my address | i need a receipt
    - what's the capital of peru | who won the match | how do i boil an egg | play some music | set a timer | tell me a joke | what's the weather going to be | why is the sky blue
