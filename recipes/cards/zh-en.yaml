title: "zh-en: Chinese to English, with attention"
beam_size: 4
examples:
  - ["我哥哥晚上不喝咖啡。", "My brother doesn't drink coffee in the evening."]
  - ["你好！", "Hello!"]
  - ["我想学习深度学习。", "I want to study deep learning."]
  - ["Amara买了12本书。", "Amara bought 12 books."]
  - ["你知道车站在哪里吗？", "Do you know where the station is?"]
history: |
  1. From scratch: about 3,500 steps on some 600,000 rows of the data below, with varied names and
     numbers and about 300 model-made phrases; 100 minutes of one CPU core.
  2. 1,150 steps on a mix that has more Tatoeba, the phrasebook and the rows made by script; about
     60 minutes of one slower core.
  3. 120 steps, mostly on Tatoeba. These were added after the model had scored 30.7 on the Tatoeba test
     set, so the score on that set is not quite untouched.
  4. 1,200 steps on a larger mix, in about 60 minutes, averaged with the weights from before them.
  5. 950 steps with more of the phrasebook, in about 60 minutes, and averaged likewise.
  6. 1,250 steps with the everyday patterns, in about 75 minutes, and averaged likewise.
  7. 790 steps at a nearly constant rate, in about 40 minutes, with back-translations and the first half of the conversation.
     The back-translations are real English from the talk and prose that `en-fr`'s card credits, with **model-made** Chinese from an earlier `en-zh`.
  8. By the round in `recipes/settings/cpu.yaml`: 1,298 steps with all of the conversation, in about 70 minutes.
     The curve is this round's. Averaging made it worse on validation, so there was none.

  To save time in steps 7 and 8, a second process took a few of the steps, and four batches in five had a softmax over only
  the tokens that the mix's translations use. They took BLEU on 400 held-out pairs of the conversation from 24.5 to 33.2.
data: [data-chinese.md, data-made.md, data-everyday.md]
weaknesses: |
  It has had only a few passes over its data, so it gets rarer words wrong, takes idioms word for
  word, and drops parts of a long sentence. It is of little use on news.
failures:
  - 她跳舞跳得特别好。
  - 别画蛇添足了。
  - 陈思远住在绍兴。
  - 居民投诉噪音之后，市议会推迟了表决。
