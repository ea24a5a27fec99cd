# How to tell talk from conditions. French has no sentence encoder, so only what these phrases match is talk.

may_be_values: [occasion]
lists:
  relative:
    - femme | mari | épouse | époux | compagne | compagnon | fils | fille | mère | père | maman | papa | parents | sœur | frère | tante | oncle
    - cousin | cousine | nièce | neveu | grand-mère | grand-père | petit-fils | petite-fille | petits-enfants | famille | ami | amie | amis | collègue | patron
  someone: ["(mon | ma | mes | notre | nos | un | une | des) <relative>"]
  occasion: [mariage | enterrement | anniversaire | baptême | entretien | congrès | vacances | retraite]
  address: [mon (cher | petit | grand | chou | vieux) | ma (chère | petite | belle | grande) | chéri | chérie | jeune homme | mademoiselle]
  subject: [je | j' | nous | il | elle | ils | elles]
  link: [et | mais | donc | alors | car | parce que | parce qu']

interjections:
  - pardon | désolé | désolée | excusez-moi | bonjour | bonsoir | oh | bref | attendez
requests:
  - "[<link>] (je (voudrais | veux | cherche | dois | souhaite) | j' (aimerais | ai besoin) | il me faut | pouvez-vous | avez-vous | est-ce que)"
openers:
  - "[<link>] (<subject> | c' est | <someone> (habite | vit | est | a | va | se))"
orders:
  - (pose | lâche | laisse | arrête) ça | ne touche pas | viens ici | tais-toi
unbroken:
  - (que | qu' | où | si | s' | quand | dont) <subject>

courtesies:
  - (bonjour | bonsoir | merci [beaucoup] | au revoir) <address>
idioms:
  - (oui | non | oh | pardon | s'il vous plaît) <address>
padding:
  - honnêtement | malheureusement | heureusement | sincèrement | désespérément | mon dieu | oh là là | zut | mince | à vrai dire | au fait | par hasard
  - un [petit | tout petit] peu (plus (lentement | doucement) | moins vite)
  - pour (le | l' | un | mon | son | notre | les | mes) <occasion> [de <someone>]
  - (voir | rendre visite à | rejoindre) <someone>
  - <someone> (habite | vit | travaille)

aside:
  - <start> [_] ((pose | lâche | laisse | arrête) ça | ne touche pas à ça | viens ici | tais-toi | taisez-vous | assieds-toi | descends de là) [_] <end>
  - je suis au téléphone | on sonne à la porte | le (chien aboie | bébé pleure)
complaint:
  - <start> c' est [vraiment] (ridicule | pénible | agaçant | n' importe quoi) <end> | j' en ai (marre | assez) <end>
story:
  - <start> [<link>] <someone> (habite | vit | travaille) [à | en | au] [_] [_] <end>
  - <start> [<link>] (<someone> | il | elle) (se marie | va se marier | attend un (bébé | enfant) | va accoucher | vient d' accoucher) <end>
  - <start> [<link>] (je m' ennuie | je viens de déménager | c' est (mon | son | notre) <occasion>) <end>

statements: []
narratives: []
wishes: []
conditions:
  - (habite | vit | travaille) (à | en | au) ... (là-bas | y aller)

examples: {}
