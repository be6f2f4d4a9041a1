# The words that figures and claims are made of. docs/languages.md explains the format.
numbers:
  0: zero
  1: one, first, a, an, a single, single
  2: two, couple of, a couple of, couple, a couple, second
  3: three, third
  4: four, fourth
  5: five, fifth
  6: six, sixth, half a dozen
  7: seven, seventh
  8: eight, eighth
  9: nine, ninth
  10: ten, tenth
  11: eleven, eleventh
  12: twelve, twelfth
  13: thirteen, thirteenth
  14: fourteen, fourteenth
  15: fifteen, fifteenth
  16: sixteen, sixteenth
  17: seventeen, seventeenth
  18: eighteen, eighteenth
  19: nineteen, nineteenth
  20: twenty, twentieth
  30: thirty, thirtieth
  40: forty, fourty
  50: fifty
  60: sixty
  70: seventy
  80: eighty
  90: ninety
  0.25: quarter, a quarter, quarter of a
  0.5: half, a half
multipliers:
  12: dozen
  100: hundred
  1000: thousand, grand
  100000: lakhs, lac, lacs
  1000000: million, mn
  10000000: crore, crores, cr
  1000000000: billion, bn
points: point
joiners: and
halves: and a half, and half
articles: a, an
range_words: to, or
ordinal_endings: st, nd, rd, th
ambiguous:
  - one, single, a single, zero, half, a half, quarter, a quarter, couple, couple of, a couple, a couple of, grand, cr, mn, bn
  - first, second, third, fourth, fifth, a first, a second, a third
idioms:
  - free of, free afternoon, free morning, free evening, free day, free moment, pick a day, choose a day, a day that, a day when, a day and
  - a grand opening, a grand day, a grand look, sixth sense, four poster, five spice, three piece suit, a single
  - one moment, one second, one sec, one minute please, a minute, a second, a sec, a min, one of, one by one, one on one, one day we
  - what a day, call it a day, a million thanks, thanks a million, thanks a ton, a ton of, one in a million, two cents, cloud nine
  - first time, first day, second thought, third party, no two, two of you, the two, second hand, two way, two tone
  - feel free, toll free, hands free, sugar free, gluten free, nickel free, lead free, alcohol free, caffeine free, chemical free
  - cruelty free, dairy free, nut free, oil free, fat free, smoke free, hassle free, worry free, stress free, paraben free, pesticide free
  - free size, free time, free from, free to, free range, you are free, re free, are you free, m free, is free to, free slot
weak_units: m, l, g, k, w, h, d, s, x, p, t, ct, am, time, times, set, sets, people, person, bill, star, foot, night, unit, item, second, stone, quarter, pair, piece, won, real
units:
  money:
    inr: ₹, rs, inr, rupee, rupees, /, indian rupees
    usd: $, usd, dollar, dollars, us dollar, us dollars, buck, bucks
    0.01 usd: ¢, cent, cents
    0.1 usd: dime, dimes
    gbp: £, gbp, pound, pounds, quid, sterling
    5 gbp: fiver
    10 gbp: tenner
    0.01 gbp: p, pence, penny
    eur: €, eur, euro, euros
    cny: ¥, cny, rmb, yuan, chinese yuan, kuai
    jpy: jpy, yen
    aed: aed, dirham, dirhams
    other:
      - sgd, hkd, twd, aud, cad, nzd, chf, myr, thb, idr, php, pkr, bdt, lkr, npr, ngn, kes, zar, sar, qar, krw, btc, usdt
      - franc, francs, peso, pesos, riyal, riyals, dinar, dinars, ringgit, baht, rupiah, naira, shillings, rand, won, lira, roubles, rubles
    1000 k: k
    100000 short: l
  weight:
    g: g, gm, gms, gr, grm, gram, grams, gramme, grammes
    1000 g: kg, kgs, kilo, kilos, kilogram, kilograms
    0.001 g: mg, milligram, milligrams
    100000 g: quintal, quintals
    1000000 g: ton, tons, tonne, tonnes
    oz: oz, ounce, ounces
    lb: lb, lbs
    sovereign: sovereign, sovereigns, pavan
    carat: ct, cts, carat, carats
  percent:
    '%': '%, percent, per cent, pct, percentage, percentage points'
  duration:
    second: s, sec, secs, second, seconds
    60 second: min, mins, minute, minutes
    3600 second: h, hr, hrs, hour, hours
    day: d, day, days, calendar days
    night: night, nights
    7 day: wk, wks, week, weeks
    14 day: fortnight, fortnights
    working day: working day, working days, business day, business days, weekdays
    working hour: working hours, business hours
    month: mo, month, months
    year: yr, yrs, year, years
    10 year: decade, decades
  time:
    am: am, a.m, a.m., in the morning
    pm: pm, p.m, p.m., in the evening, in the afternoon, at night, noon
    clock: o'clock, oclock
  quantity:
    piece: pc, pcs, piece, pieces, unit, units, item, items
    pair: pair, pairs
    pack: pack, packs, packet, packets, box, boxes, bottle, bottles, set, sets, bag, bags, tin, tins
    times: x, time, times
    people: person, people, guests
    karat: kt, karat, karats
    litre: ltr, litre, litres, liter, liters
    0.001 litre: ml
    metre: m, metre, metres, meter, meters
    0.01 metre: cm
    0.001 metre: mm
    1000 metre: km
    inch: inch, inches
    foot: ft, foot, feet
    degree: °, °c, degree, degrees
prefixes:
  money:
    inr: ₹, rs, inr, rupees
    usd: $, us$, usd
    gbp: £, gbp
    eur: €, eur
    cny: ¥, cny, rmb
    jpy: jpy
    aed: aed, dhs
    other: ₩, ₽, ฿, ₦, ₱, ₫, ₺, ৳, ₿, s$, hk$, nt$, r$, rm, rp, sgd, hkd, twd, aud, cad, nzd, chf, myr, thb, idr, php, pkr, bdt, lkr, npr, ngn, kes, ksh, zar, sar, qar
months:
  1: january, jan
  2: february, feb
  3: march, mar
  4: april, apr
  5: may
  6: june, jun
  7: july, jul
  8: august, aug
  9: september, sept, sep
  10: october, oct
  11: november, nov
  12: december, dec
fixed:
  time: noon, midday, midnight
  quantity: a gross of
date_fillers: of, the
karat_words: gold, white gold, rose gold, yellow gold, purity, hallmark, hallmarked, bis, jewellery, jewelry, ring, rings, chain, chains, bangle, bangles, necklace, necklaces, earrings, anklet, anklets, pendant, pendants, bracelet, bracelets, coin, coins, pieces, designs
price_words:
  - price, prices, priced, pricing, cost, costs, costing, rate, rates, fee, fees, charge, charges, charged, fare, rent, mrp, amount
  - pay, paid, payable, total, bill, deposit, advance, worth, budget, quote, emi, gst, tax, yours for, go for, it for, for just, for only, can do, spend, spent, owe, per head, per person, per night, comes to, sell, sells, selling
  - discount, discounts, discounted, sale, save, saving, savings, cashback, coupon, rebate, cheaper, less, reduced, markdown, apiece, value, start from, starts from, starting from, start at, starts at, starting at
offers:
  - '\b(?:buy (?:one|two|three|\d),? (?:and )?get (?:one|two|three|\d)(?: free)?|b\dg\d|bogo|(?:two|three|\d)[ -]for[ -](?:the price of )?(?:one|two|\d))\b'
  - '\b(?:half[ -](?:the )?(?:price|off|rate|cost)|(?:a|one)[ -](?:third|quarter) off|on the house|complimentary|gratis|waived?)\b'
  - '\b(?:(?:interest|cost|charge|duty|tax|fee|postage)-free|free(?: (?:home )?(?:shipping|delivery|of (?:charge|cost)))?|(?:no|zero|without(?: any)?)[ -](?:\w+ )?(?:costs?|charges?|fees?)|costs? (?:you )?nothing|(?:shipping|delivery|it) is on us)\b'
offer_claims:
  - discount, discounts, discounted, coupon, coupons, voucher, vouchers, promo, promotion, promotional, cashback, cash back, rebate, use code
  - on sale, sale is, sale ends, sale starts, special offer, an offer, festive offer, limited offer, our offer, this offer, special price, a deal
  - cheaper, price match, lower the price, reduce the price, best price, no extra, throw in, bonus, store credit
stock_claims: in stock, is available, are available, s available, re available, have it, have them, available now, still available, ready to ship, stocked, we stock
negations: not, no, out of, sold out, t, never, cannot, unable, whether, if, team, we are available, re available on, staff, once, when, someone, colleague
risk_words:
  - deliver, delivery, delivered, ship, ships, shipped, shipping, dispatch, dispatched, arrive, arrives, courier, tomorrow, tonight
  - guarantee, guaranteed, promise, assure, definitely, certainly will, warranty, refund, refunded, replace, replacement, compensate, compensation, complaint
stop_words:
  - much, many, long, take, takes, need, best, way, so, if, by, as, from, should i, possible, kindly, sir, madam, thanks
  - a, an, the, is, are, was, be, do, does, did, you, your, we, our, us, i, my, me, it, its, this, that, these, those, they, them, s
  - have, has, can, could, will, would, should, to, of, in, on, at, for, with, and, or, any, yes, please, there, what, how, when, where, which
  - now, currently, right, today, still, also, hi, hello, about, tell, know, want, get
number_labels: size, pin, pincode, zip, code, no, number, model, order, since, year, in, room, shop, plot, flat, suite, call, extension, purity, grade, hallmark, sterling, series
price_talk:
  - price, prices, priced, cost, costs, fee, fees, charges, t charge, not charge, we charge, never charge, you pay, pay nothing, pay less, halved
  - rupees, dollars, yuan, hundreds, thousands, lakhs, cheap, affordable, inexpensive, expensive, cover the shipping, cover the delivery, cover shipping
  - as a gift with, gift with every, gift with your, offer running, offer on, offers on, offer going, offer is, on offer, rate is, lower rate, better rate
deferrals: colleague, sales team, our team will, will confirm, cannot quote, t quote, cannot share, t share
time_promises:
  - same day, next day, overnight, within the hour, within the day, within the week, next week, next month, lifetime, by tomorrow, by tonight, by evening
  - arrive tomorrow, arrives tomorrow, ready tomorrow, delivered tomorrow, ship today, ships today, ready today, delivered today, by the weekend
  - by monday, by tuesday, by wednesday, by thursday, by friday, by saturday, by sunday
delivery_words: deliver, delivers, delivery, delivered, ship, shipped, shipping, dispatch, dispatched, courier, tracking, parcel, postage, my order
absolute_claims: the best, best in town, best in class, best quality, largest, biggest, the finest, world class, number one, the no. 1, no. 1 in, no. 1 brand, cheapest, lowest price, unbeatable, unmatched, unrivalled, unrivaled, finest in, second to none, 100% pure, 100% guaranteed, 100% safe, 100% genuine, risk free, never fades, never tarnishes, lasts forever, guaranteed returns, guaranteed results, cures, miracle, the only one
harmless_claims: all the best., all the best!, all the best for, all the best with, wish you the best, the best way to, the best time to
clause_words: and, but, while, whereas, or, otherwise, else
period_starts: open, opens, opening, closed until, closed till, start, starts, starting, begin, begins, onwards
period_ends: open to, close, closes, closing, shut, shuts, till, until, up to, ends, ending, expires
asides:
  - '(?:please |pls |can you |i |we )*(?:write|draft|create|make|need|want)(?: me| us)? (?:an?|some) (?:(?:short|quick|nice|fun|warm|whatsapp|instagram|status|promo|promotional|wechat) )*(?:post|announcement|teaser|outline|script|caption)s?(?: (?:about|for|saying|announcing)(?: that)? |[:.,]|$)'
  - '(?:please )?(?:announce|mention|say) that |please announce '
  - '(?:please )?write (?:something|it|this|for) [^,;:\d]*$'
  - '(?:please )?(?:don[''’]?t|do not|never) (?:say|mention|write|reveal|promise) (?:[^,;:]|\d,\d)*$'
  - '(?:please )?(?:(?:keep|make) (?:it|this|the (?:tone|post|language|wording))|sound) (?:(?:very|really|and|short|brief|simple|light|fun|funny|warm|friendly|classy|casual|formal|elegant|catchy|playful|cheerful|festive|excited|exciting|urgent|premium|professional|polite|calm|sweet|cute|please)[ ,.!]*)+$'
  - '(?:please )?keep it (?:under|within|to) \d+ (?:words|sentences|lines)\.?$'
  - '(?:(?:use|in|with) an? )?(?:warm|friendly|classy|casual|formal|elegant|playful|festive|premium|professional|polite|calm|fun) tone(?: please)?\.?$|tone(?::| should be) [^\d]*$'
  - '(?:no|use|add|include|avoid)(?: a few| some| any| lots of)? (?:emojis?|hashtags?|exclamation marks?|jargon|slang)(?: please)?\.?$'
  - '(?:aim (?:it|this) at|(?:the |our )?(?:target )?audience(?::| is)) [^,;\d]*$'
  - '(?:(?:our|my) (?:cost|margin|profit) (?:is|was)|(?:it|they) costs? (?:us|me)) (?:[^,;:]|\d,\d)*$|(?:internal note|note (?:to|for) (?:the )?writer):.*'
  - 'avoid [a-z ]*\b(?:claims|promises)\.?$|mention [a-z ]* in the (?:first|last) line\.?$'
private_remarks:
  - '\b(?:(?:our|my) (?:cost(?: (?:is|was|on|for|per)|:| ?[₹$£\d])|margin|profit|(?:buying|purchase) price)|(?:it|they|each) costs? (?:us|me)|we (?:paid|bought (?:it|them|these))|between us|(?:our|my|the) supplier|margin (?:is|was|on)|note to self|leave (?:that|this|it) out|keep (?:that|this|it) quiet|say nothing|if they haggle|cash ?flow)\b'
  - '(?:^|[,;(-] ?|\bbut )(?:don[''’]?t|do not) (?:say|mention|reveal)\b|\bdon[''’]?t (?:say|name)\b'
