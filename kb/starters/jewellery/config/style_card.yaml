# How Sample Jewellers, a fictional shop, sounds. Replace this with your own.
language: en

phrases:
  en:
    greeting: Hello, and welcome to Sample Jewellers. How can we help?
  hinglish:
    greeting: Namaste, Sample Jewellers mein aapka swagat hai. Hum aapki kya madad kar sakte hain?
  hi:
    greeting: नमस्ते, सैंपल ज्वेलर्स में आपका स्वागत है। हम आपकी क्या मदद कर सकते हैं?
