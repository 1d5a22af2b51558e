title: "en-zh: English to Simplified Chinese, with attention"
beam_size: 4
examples:
  - ["I want to learn deep learning.", "我想学习深度学习。"]
  - ["Hello.", "你好。"]
  - ["My daughter doesn't like carrots.", "我女儿不喜欢胡萝卜。"]
  - ["Amara bought 12 books.", "Amara买了12本书。"]
  - ["Do you know where the station is?", "你知道车站在哪里吗？"]
history: |
  1. From scratch, by a prototype of this project's trainer: 19 epochs of Tatoeba; 75 seconds on a
     shared H100.
  2. By the second stage of its recipe, with this project's trainer: 4,500 steps on a mix of a million pairs made
     from the data below; 83 minutes on one CPU core.
  3. By the third stage: 4,800 steps on a new mix, whose model-made pairs are by the second stages; 87 minutes.
data: data-chinese.md
weaknesses: |
  It has met about 90,000 sentences translated by people, so it lacks many words, takes idioms word for
  word, and drops parts of a long sentence. It is of no use on news or technical prose.
failures:
  - My tablet has run out of charge.
  - She gave me the cold shoulder.
  - The council postponed the vote after residents complained about the noise.
