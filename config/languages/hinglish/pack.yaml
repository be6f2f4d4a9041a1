# Hindi in Latin letters. docs/languages.md explains the format.
script: Latin

markers:
  - hai hain h hoga hogi honge tha thi kya kia kyu kyun kab kaha kahan kaise kaun konsa kaunsa kitna kitne kitni
  - ka ki ke ko se mein mai pe par aur ya bhi nahi nahin nhi mat haan ji bhai bhaiya aap aapka aapki aapke apka apki apke
  - mera meri mere mujhe muje hum hume yeh ye woh wo iska iski isme karo karna kare karte karein kar raha rahi rahe
  - chahiye milega milegi milta batao bataiye bata bhejo dijiye sakte sakta sakti aaj kal abhi tak wala wali wale
  - mei he kardo kro abi aya aaya gaya gayi sabse kaunsi jab wahan yahan lekin
  - dukaan dukan khulti khula baje namaste dhanyavad shukriya accha acha theek thik bahut thoda kuch koi liye hota hoti

phrases:
  holding: Aapke message ke liye dhanyavaad. Hamare saathi ise dekh rahe hain aur yahin jawab denge.
  greeting: Namaste, sampark karne ke liye dhanyavaad. Hum aapki kya madad kar sakte hain?
  rate: "Hamare abhi ke rate:\n{rates}\nFinal price dukaan par hi confirm hoga."

fillers: [ji, jee, bhai, bhaiya, bhaiyya, didi, sirji, bahut, aapka, apka]

exceptions:
  - '(?:slot|table|room|seat) free|gst (?:invoice|bill|number|no)|job (?:ka )?offer|price tag|kitne (?:kilo|gram|inch|litre|saal|din|ghante) (?:ka|ki|ke)'
  - 'charge (?:nahi|nhi|nahin) (?:ho|le|kar)\w*|charge (?:hone|karne|karna|hota|hoti) (?:me|mein|hai kaise)'
  - 'free (?:ho|hu|hoon|hun|honge|hoke|hokar)'
  - 'dam (?:ghut\w*|biryani|aloo)|ek dam'

intents:
  making_charges:
    - 'ma[jz]d[ou]+ri|ban[wv]a+y?i|gh?ad+h?a+y?i|karigari (?:ka|ki|kitn\w+)|making (?:\w+ ){0,2}(?:kitn\w+|kya)'
  exchange_value:
    - 'pura+n[aei] (?:\w+ ){0,2}(?:son[ae]|gold|cha+ndi|[jz]e[wv]ar|ge?hne) (?:\w+ ){0,6}(?:rate|bha+[vw]|da+m|value|kitn\w+ (?:mil|d[eo])\w+)'
    - 'exchange (?:\w+ ){0,3}kitn[ae] (?:mil|d[eo])\w+'
  rate_today:
    - '(?:son[ae]|cha+ndi|gold|silver|\d\d (?:k|kt|ct|carat|karat|caret)) (?:ka |ki |ke )?(?:aaj (?:ka )?)?(?:kya )?(?:rate|bha+[vwo]|da+m|k[ie]+mat)'
    - 'aa?j (?:\w+ ){0,4}(?:rate|bha+[vwo])'
  discount:
    - 'chh?(?:oo|u)+t (?:\w+ )?(?:mil|d[eo]|hai|h)\w*|riy?aa?yat|mol ?bha+[vw]'
    - '(?:thod[ae]|kuch+|kuchh|aur|paise|rate|da+m) (?:to |toh )?kam (?:kar|kr|ho|laga|kij|nahi|nhi)\w*'
    - '(?:sahi|thik|theek)(?: sahi| se)? laga\w*|last (?:kya|kitn\w+)|kitn[ae] kam'
  quote:
    - '^(?:(?:ye|yeh|wo|woh|iska|iski|uska|uski) )?kitna (?:hai|h|he|hoga)$'
    - 'mulya|mooly?a|kaise (?:diya|diye|di)$|(?:half|full) ticket'
    - '(?:total|kul) kitn\w+ (?:hua|hue|bana|bane)|pais[ae] (?:badh|bdh)\w+'
    - 'daam|dam (?:kya|kitn\w+|bata\w*)|(?:ka|ke|kya) dam|[kq][ie]+m+at|bha+[vw]|kira+ya|kharch\w*|shulk|muft|sast[aei]|m[ae]h[ae]?ng[aei]'
    - 'ki?t+a?n[ae]+y? (?:ka|ki|ke|k|rup\w+|pai?s\w+|pes\w+|pad\w+|dene|dena|doge|loge)(?: (?:hai|h|he|hain|\w+g[aei]|ye|yeh|wala|diya|di|aa\w+))?$'
    - 'ki?t+a?n[ae]+y? (?:ka|ki|ke) (?:hai|h|he|hain|pad\w+|mil\w+|aa\w+|hog\w+)|ki?t+a?ne (?:rup\w+|pais\w+|pes\w+)'
    - 'rup+(?:a?y[ae]|ai?ye|iya|ay|e)|free (?:hai|h|me|mein|mil\w+)|charge (?:kitn\w+|kya|lag\w+|hai|h)'
  opt_out:
    - '(?:messages?|msgs?|sms) (?:\w+ )?(?:mat|na) (?:bhej|kar|kr)\w*|(?:messages?|msgs?) (?:bhejna )?band k\w+'
    - '(?:offers?|promotions?) (?:mat bhej\w*|bhejna band k\w+)'
  compensation:
    - 'mua+[vw]a?[zj]a|har[jz]a+na|bharpa+y?i'
  refund:
    - '(?:pais[ae]|pes[ae]) (?:\w+ )?(?:[wv]a+pa?i?s|lauta\w*)'
  complaint:
    - 'shika+yat|ghatiy?a|bak[wv]a+s|dhokh?a\w*|kh?ara+b (?:nikl|aa|a)\w+'
  human:
    - '(?:insaa?n|aa?dmi|manager|malik|kisi|owner|agent) se baa?t|call (?:karo|kariye|kijiye|karna)'
  greeting:
    - 'namast[ey]+|namaska+r\w*|prana+m|ram ram|radhe radhe|jai (?:shri|shree) (?:krishna|ram)|jai jinendra|sat sri akal|sala+m|koi hai|kaise (?:ho|hain)'
  thanks:
    - 'dhanya?[vw]a+d|shukriy?a|meh[ae]?rbani'
  acknowledgement:
    - 'th[ie]+k(?: hai| h| he)?|a+c+h+a+|ha+n?|hanji|nahi|nhi|bilkul|chalega|sahi hai|samajh gaya'
