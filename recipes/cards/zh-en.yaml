title: "zh-en: Chinese to English, with attention"
beam_size: 4
examples:
  - ["我哥哥晚上不喝咖啡。", "My brother doesn't drink coffee in the evening."]
  - ["你好！", "Hello!"]
  - ["我想学习深度学习。", "I want to study deep learning."]
  - ["Amara买了12本书。", "Amara bought 12 books."]
  - ["你知道车站在哪里吗？", "Do you know where the station is?"]
history: |
  1. From scratch, by a prototype of this project's trainer: 19 epochs of Tatoeba; 75 seconds on a
     shared H100.
  2. By the second stage of its recipe, with this project's trainer: 4,500 steps on a mix of a million pairs made
     from the data below; 75 minutes on one CPU core.
  3. By the third stage: 6,000 steps on a new mix, whose model-made pairs are by the second stage of `en-zh`; 97 minutes.
data: data-chinese.md
weaknesses: |
  It has met about 90,000 sentences translated by people, so it lacks many words, and guesses at idioms
  and at names written in Chinese characters. It is of no use on news or technical prose.
failures:
  - 我的平板又没电了。
  - 别画蛇添足了。
  - 陈思远住在绍兴。
  - 居民投诉噪音之后，市议会推迟了表决。
