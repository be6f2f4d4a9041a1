# How the shop sounds.

# The language of a draft until the customer has shown theirs: en, hinglish, hi or zh.
language: en

# Your own wording for the built-in phrases, by language.
phrases:
  # en:
  #   holding: Thank you for your message. A colleague will reply here.
  #   greeting: Hello! How can we help?
