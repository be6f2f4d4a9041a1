# How the shop sounds. docs/drafting.md lists every key. Changes load while the server runs.

# The language of a draft until the customer has shown theirs: en, hinglish, hi or zh.
language: en

# What a model is told.
# shop_name: Our Shop
# address: polite and warm
# longest_sentence: 120
# punctuation: plain, with no exclamation marks
# emoji: none
# banned_words: [dear customer]
# closing: offer further help in a few words, only where it fits

# Your own wording for the built-in phrases, by language.
phrases:
  # en:
  #   holding: Thank you for your message. A colleague will reply here.
  #   greeting: Hello! How can we help?
