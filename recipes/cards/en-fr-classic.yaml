title: "en-fr-classic: English to French, with the book's architecture"
beam_size: 4
examples:
  - ["I am home.", "Je suis chez moi."]
  - ["We are very tired today.", "Nous sommes très fatigués aujourd'hui."]
  - ["Where did you put my hat?", "Où as-tu mis mon chapeau ?"]
  - ["My brother never drinks coffee in the evening.", "Mon frère ne boit jamais de café le soir."]
history: |
  1. From scratch, by a prototype of this project's trainer: 14 epochs of Tatoeba; 75 seconds on a
     shared H100.
  2. With this project's trainer: 360 steps on Tatoeba, GATITOS and the
     short sentences of the talk, without the prose; 13 minutes on one CPU core.
  3. By the two rounds in `recipes/settings/cpu.yaml`: 1,200 steps with the phrasebook and the rows made by script,
     and 500 steps mostly on Tatoeba; 35 minutes of one core. The curve is the second round's.
  4. The result was averaged with the weights from before step 3, which have a share of 0.1. That keeps validation BLEU
     within 0.3 of theirs, and costs some of the set phrases.
data: [data-french.md, data-made.md]
weaknesses: |
  All it knows of the source is one vector of 320 numbers. It copes with a few common words, then
  repeats itself or wanders off. It is bundled to show just that. It cannot copy a rare name or a number either, so the
  text rules have it read a familiar one, such as `Tom` or `15`, and put the original back.
failures:
  - My neighbor told me yesterday that her son had found a new job in a small town near the sea.
  - Behind the fence there was a rabbit.
  - The printer on the second floor is jammed again.
