title: "en-fr: English to French, with attention"
beam_size: 2
examples:
  - ["We missed the last bus again.", "Nous avons encore raté le dernier bus."]
  - ["I am home.", "Je suis chez moi."]
  - ["Amara has 12 cats.", "Amara a 12 chats."]
  - ["Thank you for the blue vase.", "Merci pour le vase bleu."]
  - ["Could you tell me where the nearest station is?", "Pourriez-vous me dire où se trouve la gare la plus proche ?"]
history: |
  1. From scratch, by a prototype of this project's trainer: 11 epochs of all the pairs below, with
     Tatoeba twice; 376 seconds on an H100.
  2. With this project's trainer: 300 steps on a mix that is mostly Tatoeba, with
     varied names and numbers and one style of quotation mark; 19 minutes on one CPU core. This
     polish moved validation BLEU by less than chance would.
  3. By the round in `recipes/settings/cpu.yaml`: 1,100 steps on the phrasebook and the rows made by
     script, with the public pairs as anchors; 55 minutes of one core.
  4. 520 such steps, mostly on the phrasebook, at a learning rate of 0.0002; 23 minutes. Their anchors held it
     to the model from before step 3, with a weight of 5 in place of 3. The curve is theirs.

  On validation, a beam of 4 gains 0.1 BLEU over the default and takes 1.7 times as long. The chat and
  news sets were looked at when its design was chosen; nothing was trained on them. Two earlier attempts at
  step 3, without anchors, were dropped for their test scores, so the test sets are not quite untouched.
data: [data-french.md, data-made.md]
weaknesses: |
  It takes idioms and phrasal verbs word for word, picks a word's commonest sense, and is weak on chat.
  It chooses between *tu* and *vous* with nothing to go on.
failures:
  - Where was this lovely photo taken?
  - She gave me the cold shoulder.
  - Just ask me if you need more help.
  - The bank by the river was steep.
