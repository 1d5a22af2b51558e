# Model-made sentences with a gap, as [English, Chinese]. None is in a mix.
count:
  - ["The library lent out {} novels last winter.", "图书馆去年冬天借出了{}本小说。"]
  - ["My uncle keeps {} chickens behind the barn.", "我叔叔在谷仓后面养了{}只鸡。"]
  - ["We folded {} paper boats for the festival.", "我们为节日折了{}只纸船。"]
  - ["Did she really answer {} letters?", "她真的回了{}封信吗？"]
  - ["{} runners crossed the old bridge.", "{}名选手跑过了那座旧桥。"]
  - ["This album has {} photos in it.", "这本相册里有{}张照片。"]
  - ["The museum owns {} old coins.", "博物馆收藏了{}枚古币。"]
  - ["They invited {} guests to the wedding.", "他们邀请了{}位客人参加婚礼。"]
  - ["A storm knocked down {} trees.", "暴风雨刮倒了{}棵树。"]
money:
  - ["The plumber charged us {} for the repair.", "水管工修理收了我们{}。"]
  - ["She found {} in an old coat.", "她在一件旧外套里发现了{}。"]
  - ["Is {} enough for a used piano?", "{}够买一架二手钢琴吗？"]
  - ["Our club raised {} in March.", "我们俱乐部三月筹到了{}。"]
  - ["He still owes his sister {}.", "他还欠他姐姐{}。"]
  - ["The fine came to {} in total.", "罚款一共是{}。"]
measure:
  - ["The label on the box says {}.", "盒子上的标签写着{}。"]
  - ["The engineer wrote down {} in her notebook.", "工程师在笔记本上记下了{}。"]
  - ["Our estimate was off by {}.", "我们的估计差了{}。"]
  - ["Anything above {} is not allowed.", "超过{}是不允许的。"]
  - ["The scale showed {} this time.", "这次仪器显示{}。"]
  - ["We only need {} for the test.", "我们做测试只需要{}。"]
temperature:
  - ["The lake was {} this morning.", "今天早上湖水是{}。"]
  - ["It will be {} on the mountain tonight.", "今晚山上会是{}。"]
  - ["The greenhouse stays at {} all year.", "温室全年保持在{}。"]
  - ["The cellar never gets above {}.", "地窖从来不会超过{}。"]
  - ["Her thermometer read {} at dawn.", "天亮时她的温度计显示{}。"]
percent:
  - ["Our rent went up by {} in spring.", "我们的房租春天涨了{}。"]
  - ["Only {} of the seeds grew.", "只有{}的种子发芽了。"]
  - ["About {} of the voters stayed away.", "大约{}的选民没有来。"]
time:
  - ["The last ferry leaves at {}.", "最后一班渡轮{}开。"]
  - ["My neighbor walks his dog at {}.", "我的邻居{}遛狗。"]
  - ["Could you wake the children at {}?", "你能在{}叫醒孩子们吗？"]
  - ["The lights went out at {}.", "灯在{}灭了。"]
  - ["The night shift ends at {}.", "夜班{}结束。"]
  - ["Someone knocked on the gate at {}.", "{}有人敲了大门。"]
date:
  - ["The bakery opened on {}.", "这家面包店是{}开业的。"]
  - ["My sister signed the lease on {}.", "我姐姐在{}签了租约。"]
  - ["The letter is dated {}.", "这封信的日期是{}。"]
  - ["Were you at the harbor on {}?", "你{}在港口吗？"]
  - ["The twins were born on {}.", "这对双胞胎出生于{}。"]
  - ["Our visas expire on {}.", "我们的签证{}到期。"]
magnitude:
  - ["The video was watched {} times.", "这个视频被观看了{}次。"]
  - ["The province has {} inhabitants.", "这个省有{}居民。"]
  - ["The new tunnel cost {} euros.", "新隧道花了{}欧元。"]
  - ["They planted {} trees along the coast.", "他们沿着海岸种了{}棵树。"]
  - ["The factory makes {} bottles a year.", "这家工厂每年生产{}个瓶子。"]
  - ["The book has sold {} copies.", "这本书卖了{}册。"]
thing:
  - ["Please rename {} before you leave.", "走之前请把{}改个名字。"]
  - ["I forgot what {} means.", "我忘了{}是什么意思。"]
  - ["My teacher wrote {} on the board.", "老师在黑板上写了{}。"]
  - ["{} appears twice on this page.", "{}在这一页出现了两次。"]
  - ["Why did you delete {} yesterday?", "你昨天为什么删了{}？"]
  - ["Copy {} into the second box.", "把{}复制到第二个框里。"]
  - ["Nobody uses {} any more.", "已经没有人用{}了。"]
name:
  - ["{} is waiting outside.", "{}在外面等着。"]
  - ["I had lunch with {} today.", "我和{}吃了午饭。"]
  - ["Have you seen {} today?", "你今天见到{}了吗？"]
  - ["{} bought a new bike.", "{}买了一辆新自行车。"]
  - ["This letter is for {}.", "这封信是给{}的。"]
  - ["Tell {} to come home.", "叫{}回家。"]
  - ["Why is {} so angry?", "{}为什么这么生气？"]
  - ["We really miss {}.", "我们很想念{}。"]
noun:
  - ["My cousin drew a {} on the wall.", "我表哥在墙上画了{}。"]
  - ["We talked about the {} for an hour.", "我们聊{}聊了一个小时。"]
  - ["Nobody noticed the {} in the picture.", "没有人注意到照片里的{}。"]
  - ["Is the {} still there?", "{}还在那里吗？"]
  - ["The old man pointed at the {} and smiled.", "老人指着{}笑了。"]
  - ["She wrote a poem about her {}.", "她写了一首关于{}的诗。"]
  - ["Behind the fence there was a {}.", "栅栏后面就是{}。"]
sentence:
  - ["The soup is too salty.", "汤太咸了。"]
  - ["My brother lost his gloves again.", "我弟弟又把手套弄丢了。"]
  - ["You must never touch this wire.", "你绝不能碰这根电线。"]
  - ["We do not sell stamps here.", "我们这里不卖邮票。"]
  - ["The garden needs more water.", "花园需要更多的水。"]
  - ["She always forgets her umbrella.", "她总是忘带雨伞。"]
  - ["Our neighbors painted their door green.", "邻居把门漆成了绿色。"]
  - ["Nobody wants to wash these plates.", "没有人想洗这些盘子。"]
  - ["The children are hiding under the table.", "孩子们躲在桌子下面。"]
  - ["He cannot find his train ticket.", "他找不到火车票了。"]
# Sentences that end in a capital, and lines with no final mark.
capital: ["My sister is taller than I.", "We had to use plan B.", "Oranges have vitamin C.", "She got an A."]
line:
  - ["Pick up the parcel from the post office downtown", "去市中心的邮局取包裹"]
  - ["Send the photos to my aunt before the weekend", "周末之前把照片发给阿姨"]
  - ["Clean the kitchen and take the bottles outside", "打扫厨房并把瓶子拿出去"]
  - ["Ask the teacher about the homework for next week", "问老师下周的作业"]
  - ["Return the books that we borrowed last month", "归还我们上个月借的书"]
# A noun in English, French and Chinese, with its other right translations after a bar.
nouns:
  - [horse, cheval, 马]
  - [bridge, pont, 桥]
  - [castle, château, 城堡]
  - [rabbit, lapin, 兔子|兔]
  - [bicycle|bike, vélo|bicyclette, 自行车]
  - [tree, arbre, 树]
  - [window, fenêtre, 窗户|窗]
  - [guitar, guitare, 吉他]
  - [tiger, tigre, 老虎|虎]
  - [bottle, bouteille, 瓶子|瓶]
  - [mountain|hill, montagne, 山]
  - [computer, ordinateur, 电脑|计算机]
  - [chair, chaise, 椅子]
  - [river, rivière|fleuve, 河]
  - [hospital, hôpital, 医院]
# Given names that are not among those that the mixes swap in.
names: [
  Adaeze, Oluwaseun, Thandeka, Chidubem, Nkechi, Folasade, Temitope, Sipho, Lerato, Kwabena,
  Abimbola, Zanele, Wanjiru, Makena, Rutendo, Ayodele, Ngozika, Eleonor, Tadhg, Oisin, Bronagh,
  Maelys, Gwenael, Soline, Annelie, Sigrun, Eskild, Solvei, Aatos, Venla, Kaisu, Zbyszek, Wiola,
  Bozena, Jarmila, Radoslava, Ksenija, Dragica, Anzhela, Yevhenia, Oksanka, Emircan, Gulsen,
  Berkay, Farnaz, Behnaz, Dariush, Nasreen, Marwane, Ilyes, Sohaib, Aarav, Ishaan, Ananya, Kavya,
  Tanvi, Harpreet, Sukhdeep, Yuzuki, Sakurako, Minjun, Seoyeon, Jiwoo, Haoran, Zixuan, Yichen,
  Xinyi, Jiahui, Wenjing, Quynh, Niran, Keahi, Anahera, Tamati, Itzel, Xochitl, Yaretzi, Nayeli,
  Thiago, Joaquina, Iker, Maitane, Braelyn, Paisleigh, Tavion, Deshawn
]
