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

  It has not been trained on the project's phrasebook, or on its rows of times, dates and units.
data: [data-french.md]
weaknesses: |
  All it knows of the source is one vector of 320 numbers. It copes with a few common words, then
  repeats itself or wanders off, and it cannot copy a name or a number. It is bundled to show just that.
failures:
  - My neighbor told me yesterday that her son had found a new job in a small town near the sea.
  - Amara bought 12 stamps.
  - The printer on the second floor is jammed again.
