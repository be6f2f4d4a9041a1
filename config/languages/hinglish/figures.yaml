# The words that figures and claims are made of. docs/languages.md explains the format.
numbers:
  0: shunya, sifar
  1: ek, pehli, pahli
  2: do
  3: teen, tin
  4: char, chaar
  5: paanch, panch, paach, pach
  6: chhe, chhah, cheh, che, chah, chheh, chhai
  7: saat, sat
  8: aath, ath
  9: nau
  10: das, dus
  11: gyarah, gyara, gyaarah
  12: barah, baarah, bara, baara
  13: terah
  14: chaudah, chauda, chodah
  15: pandrah, pandra, pandhra
  16: solah, sola
  17: satrah, satra, sattrah
  18: atharah, athara, attharah, athaarah
  19: unnis, unees, unnees
  20: bees, bis
  21: ikkis, ikkees
  22: bais, baees, baais, baaees
  23: teis, teees, teyis, teyees
  24: chaubis, chaubees, chobis, chobees
  25: pachis, pachees, pacchis, pachchis, pachchees, pacchees
  26: chhabbis, chabbis, chhabbees, chabbees
  27: sattais, sattaees
  28: atthais, athais, atthaees, athaees
  29: untis, untees, unattis, unattees, unatees
  30: tees, tis
  31: iktis, ikattis, iktees, ikattees, ikatees
  32: battis, battees, batees
  33: taintis, tentis, taintees, tentees
  34: chautis, chauntis, chauntees, chautees
  35: paintis, pentis, paintees, pentees
  36: chhattis, chattis, chhattees, chhatees, chattees, chatees
  37: saintis, saintees
  38: adtis, artis, adtees, artees
  39: untalis, untaalis, untalees, untaalees, untaaalis
  40: chalis, chaalis, chalees, chaalees, chaaalis
  41: iktalis, iktalees, iktaalis
  42: bayalis, byalis, bayalees, bayaalis, byalees, byaalis
  43: taintalis, taintalees, taintaalis
  44: chauvalis, chawalis, chauvalees, chauvaalis, chawalees, chawaalis
  45: paintalis, pentalis, paintaalis, paintalees, pentalees, pentaalis, paintaalees, paintaaalis
  46: chhiyalis, chhiyalees, chhiyaalis
  47: saintalis, saintalees, saintaalis
  48: adtalis, artalis, adtaalis, adtalees, artalees, artaalis, adtaalees, adtaaalis
  49: unchas, unchaas
  50: pachas, pachaas, pachhas, pacchas
  51: ikyavan, ikyawan
  52: bavan, bawan
  53: tirpan
  54: chauvan, chauwan
  55: pachpan
  56: chhappan, chappan
  57: sattavan, sattawan
  58: atthavan, athawan, atthawan
  59: unsath, unsat
  60: saath, sath
  61: iksath, iksat
  62: basath, basat
  63: tirsath, tirsat
  64: chausath, chaunsath, chausat, chaunsat
  65: painsath, pensath, painsat, pensat
  66: chhiyasath, chhiyasat
  67: sadsath, sadsat
  68: adsath, adsat
  69: unhattar
  70: sattar
  71: ikhattar
  72: bahattar
  73: tihattar
  74: chauhattar
  75: pachattar, pachhattar, pichattar
  76: chhihattar
  77: satattar
  78: athattar
  79: unasi, unaasi
  80: assi, assee
  81: ikyasi, ikyaasi
  82: bayasi, bayaasi
  83: tirasi, tiraasi
  84: chaurasi, chauraasi
  85: pachasi, pachaasi, pachaaasi
  86: chhiyasi, chhiyaasi
  87: sattasi, sattaasi
  88: atthasi, atthaasi
  89: navasi, nawasi, navaasi, nawaasi
  90: nabbe, nabbey
  91: ikyanve, ikyanwe, ikyanave
  92: banve, baanve, banwe, banave, baanwe, baanave
  93: tiranve, tiranwe, tiranave
  94: chauranve, chauranwe, chauranave
  95: pachanve, pachanave, pachaanve, pachanwe, pachanawe, pachaanwe, pachaanave
  96: chhiyanve, chhiyanwe, chhiyanave
  97: sattanve, sattanwe, sattanave
  98: atthanve, atthanwe, atthanave
  99: ninyanve, ninyanave, ninyanwe, ninyaanve, ninnyanve, ninyanawe, ninyaanwe, ninyaanave, ninnyanwe, ninnyanave
  0.25: paav, pav, pao, chauthai
  0.333: tihai
  0.5: aadha, adha, aadhe, adhe, aadhi
  0.75: paun, pauna
  1.5: dedh, derh, ded, dhed, dedhh
  2.5: dhai, dhaai, adhai, dhaayi
multipliers:
  12: darjan, darzan
  100: sau, sao, sou, so
  1000: hazaar, hazar, hajar, hajaar, hzaar, hzr, hazzar
  100000: laakh, lakh
  10000000: karod, karor, crod
adjustments:
  0.25: sawa, sava, savaa
  0.5: sadhe, saadhe, sade, saade, sarhe
  -0.25: paune, pone
points: dashamlav
range_words: se, ya
ambiguous:
  - ek, do, tin, char, che, chah, sat, ath, bara, bis, tis, saath, sath, sola, pach, satra, sao, so, ek so, do so, paun, pauna
  - pehli, pahli, lakh, laakh, pao, aadha, adha, aadhe, adhe, aadhi, pav, paav, ded, sade, saade, sawa, sava, pone, bawan, bavan, banve, ek saath, ek sath, ek do
idioms:
  - ek minute rukna, ek minute dekh
  - sau baat, lakh lakh, ek minute ji, bees wax
  - ek minute dekh, ek minute ruk, lakh koshish
  - ek baar, ek bar, ek minute ruko, ek minute rukiye, ek minute dijiye, ek min, ek second, ek sec, ek saath, ek sath, ek dum, ek dam
  - bata do, bhej do, kar do, de do, rehne do, dikha do, char chand, chaar chaand, free ho, free hokar, free hoke, free hon, unnis bees
weak_units: baar, bar, log, raat, roz, paise, paisa
units:
  money:
    inr: rupaye, rupay, rupaya, rupaiye, rupaiya, rupiya, rupiye, rupye, rupya, rupey, ruppee, rupe, rupayee
    0.01 inr: paise, paisa
    0.0625 inr: anna, annas
    100000 short: peti
    10000000 short: khokha
  weight:
    tola: tola, tole, tolas, tolay
    g: giram, graam
    1000 g: killo, kilu
    250 g: paav, pav, pao
    100000 g: kuintal, kuntal, kwintal
    ratti: ratti
    masha: masha
    chhatank: chhatank, chatak
    seer: ser, paseri
  percent:
    '%': pratishat, fisadi, feesadi, feesdi, fisdi, taka, takka, parsent, persent, pratisat
  duration:
    60 second: minat, mint
    3600 second: ghanta, ghante, ghanto, ghanton, ghnte
    day: din, dino, dinon, raat, roz
    7 day: hafta, hafte, hafton, saptah
    month: mahina, mahine, maheena, maheene, mahino, mahinon
    year: saal, sal, baras, varsh
  date:
    day of month: tarikh, tareekh, taarikh, tarik, taareekh
  time:
    clock: baje, bje, bajey, bajkar
  quantity:
    piece: nag
    pair: jodi, jode, joda
    pack: dabba, dabbe, dibba, dibbe, botal, thaili, bori, thaan, than, katta, katte, plate
    times: baar, bar
    people: log, logon
prefixes:
  money:
    inr: rupaye
months:
  1: janvari
  2: farvari
  8: agast
  9: sitambar
  10: aktubar
  11: navambar
  12: disambar
fixed:
  money: athanni, chavanni, chawanni
  time: aadhi raat
  weight: paav bhar, pav bhar, kilo bhar
  duration: hafte bhar, hafta bhar, mahine bhar, mahina bhar, saal bhar, ghante bhar, ghanta bhar
date_fillers: ki, ko
mornings: subah, subha, savere
evenings: dopahar, shaam, sham, raat
karat_words: sona, sone
price_words:
  - lag jayenge, lagte, me le, mein le, ka note, de dena, ke hisab
  - daam, dam, kimat, keemat, qeemat, bhav, bhaav, kiraya, kharcha, majdoori, mazdoori, chhoot, chhut, sasta, mehnga
  - padega, padegi, lagenge, sirf, me mil, mein mil, me milega, mein milega, me de, mein de, ka hai, ki hai
offers:
  - '\b(?:muft|mufat|aa?dh[aei] (?:daa?m|k[ie]+mat|price|rate)|koi (?:\w+ )?(?:charges?|fees?|shulk) n[ah]+in?|charges? maa?f|ek (?:ke saa?th|pe|par) ek)\b'
offer_claims: chhoot, chhut milegi, offer hai, offer chal, riyayat
stock_claims: stock mein, stock me, stock hai, available hai, available hain, uplabdh, maujood
negations: nahi, nahin, nhi, khatam
risk_words: pahunch, bhej denge, pakka, vaada, wada, wapas, muavza, shikayat, badal denge
stop_words:
  - kaha, kidhar, kitna, kitne, kitni
  - hai, hain, h, kya, ka, ki, ke, ko, se, me, mein, pe, par, aur, bhi, ji, haan, aap, aapke, aapka, aapki, hum, hamare
  - hamari, paas, ye, yeh, wo, abhi, mujhe, main, kaise, kab, kahan, toh, ho, sakte, sakta, bilkul
number_labels: dukaan, saal
price_talk: daam, kimat, keemat, paise nahi, paisa nahi, rate kam, kam kar denge, kam kar dunga, sasta, sasti, mehnga, rupaye, hazaron
deferrals: saathi, team batayegi, confirm karenge
time_promises: kal tak, aaj hi, usi din, agle hafte, zindagi bhar, kal mil
delivery_words: pahunchega, pahunchegi, pahuncha, bhej doge, bhejoge, mera order, parcel kab
absolute_claims: sabse sasta, sabse sasti, sabse accha, sabse achha, sabse best, sabse badhiya, sau taka, sabse saste, sabse acchi, sabse achhi, sabse bada, sabse badi, sabse behtar
clause_words: aur, lekin, jabki
period_starts: khulti, khulta, khulte, khulegi, khulega, khul, shuru
period_ends: tak, band, khatam
asides:
  - '(?:ek )?(?:post|status|caption) (?:likh|bana)\w*(?: do)?(?:[,:.]|$)'
  - '(?:tone|bhasha|language) [a-z ]* rakh\w*\.?$|[a-z ]* ko target kar\w*\.?$'
  - 'yeh? mat (?:likh|bata|bol)[^,;\d]*$'
private_remarks:
  - '\bmat (?:likh|bata|bol)|\b(?:hamar[aie]|apn[ai]) (?:cost|margin|lagat)\b'
