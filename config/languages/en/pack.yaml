# English. docs/languages.md explains the format.
script: Latin

markers:
  - the is are was were you your my what when where which how who does have has can could will would
  - please this that with for and not of it there any about from

phrases:
  holding: Thank you for your message. A colleague is looking into it and will reply here.
  greeting: Hello, and thank you for getting in touch. How can we help?
  rate: "Our current rates:\n{rates}\nThe final price is confirmed in the shop."

fillers: [sir, madam, maam, mam, dear, bro, team, there, all, everyone, so, very, much, a lot, again, oh, ah, and]

exceptions:
  - '(?:seat|chair|desk|bed|table|volume|setting|temperature) go (?:any )?lower'
  - '(?:id|ill|would|will) rate|how much (?:is|was) (?:left|remaining|inside|in)|(?:a|bible|this) quote (?:from|on the card)|quote (?:my|the|this) (?:order|reference|booking)|fisher price'
  - 'price (?:tags?|stickers?) (?:off|removed)|(?:remove|without) (?:the )?price (?:tags?|stickers?)'
  - 'how much (?:more )?(?:time|longer|long|far|weight|notice|water|sugar|caffeine|protein|space|room|storage|data|milk|quantity|dose|dosage|warranty|stock|mileage|luggage|baggage|battery|ram|memory|fabric|cloth|material|power|rain|oil|older|bigger|smaller)'
  - 'how much (?:does|do|will|would|is) (?:\w+ ){1,4}(?:weigh|hold|weight|measure|carry)'
  - 'how much (?:\w+ ){0,3}(?:should|can|do|to) (?:(?:i|we|he|she|one) )?(?:take|use|apply|eat|drink|consume|add|mix|brew)'
  - '(?:feel|toll|hands|sugar|gluten|alcohol|nickel|lead|caffeine|chemical|paraben|cruelty|dairy|nut|fat|oil|smoke|pet|hassle|wrinkle|bpa|lactose|frost|rust|pesticide|sulphate|sulfate|pain|scratch|stress) free'
  - '(?:are you|r u|im|i am|we are|when youre|when you are|ill be|i will be) free'
  - 'free (?:size|time|slots?|rooms?|tables?|range)'
  - '(?:heart|pulse|success|refresh|frame|flow|bit|pass|first|second|third|failure|response) rate'
  - '(?:to|i|you|please|can i|would you) rate (?:your|you|this|the|us|it|my)'
  - 'rate (?:your|our) (?:service|app|shop|store|staff)'
  - '(?:in|take|full|single|one|hold|holds|holding|hold a|hold the|hold its|fast|quick|wireless|wont|doesnt|does not|not|to|fully) charge(?: (?:it|the battery|the phone|my phone|fully|properly))?$'
  - '(?:fully|full|fast|quick|wireless|battery|phone|is it|person in|whos in|who is in|single) charged?'
  - 'charge (?:the|my|its|this) (?:battery|phone|watch|device|laptop|scooter|car|earbuds)'
  - '(?:do|does|can|could|dont|also) (?:you|u|it|they|we|the \w+) (?:also |guys |still )?offer'
  - '(?:for|on) sale (?:still|yet)|still (?:up )?for sale|after sales?|sales (?:team|person|man|staff|executive)'
  - '(?:deal|deals|dealing) (?:with|in)|big deal|offer letter'
  - 'at (?:any|all) costs?|at any rate'

intents:
  making_charges:
    - '(?:making|makin|labou?r|crafting|workmanship) (?:charges?|chrgs?|cost|costs|fees?|rate|per|percent\w*|%)'
    - 'wastage|value addition|(?:how much|whats?|what is)(?: is)?(?: the| your)? making'
  exchange_value:
    - '(?:exchange|resale|buy ?back|trade in|scrap|melt) (?:value|price|rate|amount|offer|bonus)'
    - '(?:how much|what) (?:\w+ ){0,5}(?:get|give|pay|offer) (?:\w+ ){0,2}for (?:my|an?|the|this|these) (?:old|used)'
    - '(?:sell|exchange|value of|rate for|price for|price of) (?:\w+ ){0,2}old (?:gold|silver|jewel\w*)'
  rate_today:
    - '(?:gold|silver|platinum|bullion|\d\d (?:k|kt|ct|carat|karat)|916)s? (?:\w+ ){0,1}(?:rates?|bhav)'
    - '(?:gold|silver|platinum) prices?'
    - '(?:rate|price)s? (?:of |for )?(?:\d\d (?:k|kt|ct|carat|karat) )?(?:gold|silver|platinum)(?: today| now| per \w+| please| pls)?$'
    - '(?:todays?|current|live|latest) (?:\w+ ){0,3}rates?|rates? (?:\w+ ){0,3}today'
  discount:
    - '\d+ off'
    - '(?:referral|first order|gift|offer) code|(?:match|beat) (?:amazon|flipkart|walmart|ebay|their|that quote)'
    - 'mark(?:ed)? ?downs?|(?:the|a|any|\w+ day|diwali|summer|winter|flash) sale|sale (?:start|end|kab)\w*'
    - 'd[ie]sc[oua]+n+t\w*|discnt|disount\w*|dicount\w*|c[ou]+p[oa]ns?|promo\w*|vouchers?|cash ?back|rebates?|concession'
    - 'bargain\w*|negotia\w+|haggl\w+|obo|low ?ball\w*|freebies?|bogo|clearance|black friday|on sale'
    - 'offers?|(?:any|best|good|better|special|combo|festive|what) (?:deals?|schemes?|sale)'
    - '(?:best|last|final|lowest|lower|better|bottom|fixed|special|bulk|wholesale) (?:price|rate)|bottom dollar'
    - '(?:go|come|get|goes|going) (?:any |a (?:bit|little) |much )?(?:lower|cheaper)|come down|knock (?:\w+ ){0,3}off|wiggle room'
    - '(?:too|very|bit|little|so|way too) (?:expensive|costly|pricey|steep)|meet (?:\w+ ){0,2}(?:in the middle|half ?way)|split the difference'
    - '\d+ (?:%|percent) off|buy (?:one|two|\d) get|price match\w*'
  quote:
    - '(?:is|are) (?:\w+ ){1,3}included'
    - 'who pays|(?:shipping|delivery|postage) on (?:you|me|us)|(?:eat|stay|ride|go|travel) free|(?:more|less|higher) (?:on the (?:app|site|website)|online|in store)|(?:get|refund) the difference|\d+ (?:99|95|50)$'
    - '(?:is|are) (?:\w+ ){1,3}extra$'
    - 'ballpark|tuition|whats the damage|(?:looking at|set me back) all in|set me back|(?:late|cancell?ation|convenience|handling) charge|^\d{2,4}$|^\d+ ?00$|^\d+ k$'
    - 'pri[cs]+e[sd]?|pricing|pricey|prize of|pr[ie]+c+e?|prce|pirce|pricelist|overpriced|mrp|msrp'
    - 'cost(?:s|ing|ly|ed)?|how m[ua]?ch|hw m[ua]?ch|howmuch|quot(?:e|es|ation)|rates?|tariffs?|fares?|fees?'
    - '(?:over|sur)?charge[sd]|surcharge|(?:any|extra|delivery|shipping|service|cod|additional|hidden|you|u|a|the|what|no|of) charge'
    - 'cheap(?:er|est|ly)?|expensive|inexpensive|afford\w*|budget|emi|gst|vat|tax(?:es)?'
    - '(?:is|are|for|its|it|be|get) (?:\w+ ){0,3}free|free (?:of|delivery|shipping|trial|gifts?|samples?|returns?|installation|home)'
    - '[₹$€£¥]|rs|inr|usd|rupees?|dollars?|bucks|euros?|quid'
  opt_out:
    - '^(?:please )?stop(?: all| please| now)?$|unsubscribe|opt out'
    - '(?:stop|dont|do not|never) (?:\w+ )?(?:messag\w+|text\w*|contact\w*|spam\w*) me|stop (?:sending|these) (?:\w+ ){0,2}messages'
    - 'remove (?:me|my number) from'
    - '(?:^stop|please stop|(?:stop|quit) sending|(?:dont|do not|never) send)(?: (?:me|us|the|these|your|any|all|more))* (?:promo\w*|offers|deals|ads|advert\w+|marketing|newsletters?)(?: messages)?'
    - 'no more (?:promotions|promotional \w+|ads|advert\w+|marketing|newsletters?|(?:offers|deals) please)'
  compensation:
    - 'compensat\w+|reimburs\w+|make up for|pay for (?:the|my) (?:damage|loss)\w*'
  refund:
    - 're ?fund\w*|money back|return my money|charge ?back'
  complaint:
    - 'complain\w*|disappoint\w+|unacceptable|pathetic|terrible|horrible|worst|fraud|scam\w*|cheat\w*|rude'
    - '(?:came|arrived|is|was|got|received(?: an?)?) (?:broken|damaged|defective|faulty)|consumer (?:court|forum)|wrong (?:item|product)'
  human:
    - '(?:speak|talk|chat|connect me|transfer me) (?:to|with) (?:an? |the |your |some )?(?:real |live )?(?:human|person|agent|manager|someone|somebody|owner|staff|executive|representative)'
    - 'real (?:person|human)|live agent|call me(?: back)?'
  greeting:
    - 'h+i+|hel+o+|hey+|hlo+|hiya|howdy|greetings|good (?:morning|afternoon|evening|day)|gm|morning'
    - '(?:any(?:one|body)|are you|r u|you) (?:there|here)|how are (?:you|u)'
  thanks:
    - 'thanks?(?: you| u)?(?: for (?:the|your) (?:help|info|information|reply))?|thankyou|thanx|thx|thnx|tnx|thnks|tq|ty|many thanks|cheers'
    - '(?:much )?appreciated?(?: it)?|(?:good ?)?bye|good night|see you|have a (?:good|nice|great) day|(?:youre )?welcome'
  acknowledgement:
    - 'o+k+(?:ay|ey|ie)?|k+|ye+s+(?: please)?|yeah|yep|yup|ya|no|nope|sure|fine|alright|all right|got it|noted|done'
    - 'great|good|nice|cool|perfect|sounds good|go ahead|understood|i see|hm+|no problem'
