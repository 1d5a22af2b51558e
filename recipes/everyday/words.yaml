# Model-made. What the gaps of the sentences are filled with; `__init__.py` explains the signs.
thing: >-
  phone=部~手机; laptop=台~(笔记本电脑/笔记本); tablet=台~(平板电脑/平板); charger=个~充电器; power bank=个~充电宝;
  wallet=个~钱包; key=把~钥匙; umbrella=把~(雨伞/伞); backpack=个~(背包/双肩包); schoolbag=个~书包; suitcase=个~行李箱;
  passport=本~护照; ID card=张~身份证; student card=张~学生证; bank card=张~银行卡; credit card=张~信用卡; ticket=张~票;
  notebook=个~本子; textbook=本~(课本/教材); dictionary=本~(词典/字典); pen=支~笔; pencil=支~铅笔; eraser=块~橡皮;
  ruler=把~尺子; calculator=个~计算器; watch=块~手表; camera=台~(相机/照相机); keyboard=个~键盘; cup=个~杯子;
  towel=条~毛巾; toothbrush=把~牙刷; comb=把~梳子; mirror=面~镜子; ring=枚~戒指; necklace=条~项链; map=张~地图;
  book=本~书; magazine=本~杂志; bag=个~包; box=个~盒子; knife=把~刀; spoon=个~勺子; bowl=个~碗; plate=个~盘子;
  pillow=个~枕头; blanket=条~毯子; flashlight=个~手电筒; helmet=个~头盔; mask=个~口罩; toy=个~玩具; ball=个~球;
  remote control=个~遥控器; USB drive=个~U盘; cable=根~数据线; battery=块~电池; envelope=个~信封; basket=个~篮子;
  bike=辆~自行车; tent=顶~帐篷; hammer=把~锤子; photo=张~照片; receipt=张~收据; {garment}={garment}; {garment}={garment}
things: >-
  keys=钥匙; glasses=眼镜; headphones=耳机; shoes=(鞋/鞋子); socks=袜子; gloves=手套; clothes=衣服; pants=裤子;
  jeans=牛仔裤; sunglasses=墨镜; slippers=拖鞋; chopsticks=筷子; scissors=剪刀; notes=笔记; books=书; photos=照片;
  boots=靴子; documents=文件; pills=药; earrings=耳环; sneakers=运动鞋; tools=工具
garment: >-
  coat=件~外套; jacket=件~夹克; shirt=件~衬衫; sweater=件~毛衣; dress=条~连衣裙; skirt=条~裙子; scarf=条~围巾;
  hat=顶~帽子; T-shirt=件~T恤; tie=条~领带; suit=套~西装; raincoat=件~雨衣; belt=条~腰带
device: >-
  phone=部~手机; phone=部~手机; laptop=台~笔记本电脑; tablet=台~(平板电脑/平板); computer=台~电脑; camera=台~相机;
  watch=块~手表; e-bike=辆~电动车; speaker=个~音箱; power bank=个~充电宝
machine: >-
  printer=台~打印机; washing machine=台~洗衣机; fridge=台~冰箱; air conditioner=台~空调; microwave=台~微波炉;
  TV=台~电视; elevator=部~电梯; router=个~路由器; heater=个~暖气; fan=台~风扇; oven=台~烤箱; projector=台~投影仪;
  coffee machine=台~咖啡机; server=台~服务器; light=盏~灯; hair dryer=个~吹风机; water heater=台~热水器;
  dishwasher=台~洗碗机; microphone=个~麦克风; monitor=台~显示器; car=辆~车; {device}={device}
furniture: >-
  table=张~桌子; desk=张~书桌; bed=张~床; sofa=张~沙发; chair=把~椅子; shelf=个~架子; carpet=块~地毯; bookshelf=个~书架
spot: >-
  on the table=桌子上; on the desk=书桌上; on the sofa=沙发上; on the bed=床上; under the bed=床底下; on the floor=地上;
  in the drawer=抽屉里; in the car=车里; in the kitchen=厨房里; in the bedroom=卧室里; in the living room=客厅里;
  in the classroom=教室里; in the office=办公室里; by the door=门口; behind the door=门后面; next to the TV=电视旁边;
  on the balcony=阳台上; in the closet=衣柜里; upstairs=楼上; downstairs=楼下; under the chair=椅子下面
left: >-
  at home=家里; on the bus=公交车上; on the subway=地铁上; in the taxi=出租车上; on the train=火车上; at school=学校;
  at the office=办公室; in the dorm=宿舍; at the hotel=酒店; at the restaurant=餐厅; in the classroom=教室; in the car=车里
paper: >-
  file=文件; report=报告; link=链接; address=地址; photo=照片; video=视频; code=代码; document=文档; contract=合同;
  schedule=日程表; form=表格; password=密码; list=清单; invoice=发票; paper=论文; data=数据; answer=答案; plan=计划;
  screenshot=截图; menu=菜单; email=邮件; article=文章; recipe=菜谱; result=结果; translation=译文; draft=草稿
own: >-
  homework=作业; essay=作文; resume=简历; code=代码; report=报告; paper=论文; translation=翻译; plan=计划; email=邮件;
  answer=答案; design=设计; pronunciation=发音; project=项目; application=申请; order=订单
food: >-
  rice=米饭; noodles=(面条/面); dumplings=饺子; hot pot=火锅; fried rice=炒饭; bread=面包; cake=蛋糕; pizza=(披萨/比萨);
  hamburgers=汉堡; sushi=寿司; beef=牛肉; pork=猪肉; chicken=鸡肉; lamb=羊肉; fish=鱼; seafood=海鲜; eggs=鸡蛋;
  tofu=豆腐; vegetables=蔬菜; fruit=水果; apples=苹果; bananas=香蕉; oranges=橙子; grapes=葡萄; strawberries=草莓;
  watermelon=西瓜; peaches=桃子; mangoes=芒果; tomatoes=(西红柿/番茄); potatoes=土豆; carrots=胡萝卜; mushrooms=蘑菇;
  onions=洋葱; chocolate=巧克力; ice cream=(冰淇淋/冰激凌); cookies=饼干; cheese=奶酪; salad=沙拉; steak=牛排;
  roast duck=烤鸭; fried chicken=炸鸡; fries=薯条; sandwiches=三明治; steamed buns=包子; mooncakes=月饼; barbecue=烧烤;
  spicy food=辣的; snacks=零食; dessert=甜点; Chinese food=(中餐/中国菜); Japanese food=日本菜; Sichuan food=川菜;
  pasta=意大利面; shrimp=虾; peanuts=花生; corn=玉米; cucumbers=黄瓜; candy=糖果; meat=肉; fast food=快餐
drink: >-
  water=水; hot water=热水; tea=茶; green tea=绿茶; black tea=红茶; milk tea=奶茶; coffee=咖啡; iced coffee=冰咖啡; milk=牛奶;
  soy milk=豆浆; juice=果汁; orange juice=橙汁; cola=可乐; beer=啤酒; red wine=红酒; lemonade=柠檬水; hot chocolate=热巧克力
grocery: >-
  {food}={food}; {drink}={drink}; salt=盐; sugar=糖; oil=油; soy sauce=酱油; toilet paper=卫生纸; tissues=纸巾; soap=肥皂;
  shampoo=洗发水; toothpaste=牙膏; medicine=药; flowers=花; yogurt=酸奶; flour=面粉; butter=黄油; batteries=电池
meal: breakfast=(早饭/早餐); lunch=(午饭/午餐); dinner=(晚饭/晚餐)
place: >-
  library=图书馆; supermarket=超市; park=公园; gym=健身房; bank=银行; hospital=医院; airport=机场; station=车站;
  train station=火车站; subway station=地铁站; bus stop=公交车站; post office=邮局; pharmacy=药店; bookstore=书店;
  museum=博物馆; zoo=动物园; cinema=电影院; mall=商场; restaurant=(餐厅/饭店/餐馆); cafe=(咖啡馆/咖啡店); hotel=酒店;
  cafeteria=食堂; office=办公室; lab=实验室; market=市场; swimming pool=游泳池; convenience store=便利店; bakery=面包店;
  gas station=加油站; parking lot=停车场; police station=警察局; bar=酒吧; beach=海滩; stadium=体育场; theater=剧院;
  restroom=(洗手间/卫生间/厕所); barbershop=理发店; art gallery=美术馆; clinic=诊所; embassy=大使馆
city: >-
  Beijing=北京; Shanghai=上海; Guangzhou=广州; Shenzhen=深圳; Hangzhou=杭州; Chengdu=成都; Nanjing=南京; Wuhan=武汉;
  Xi'an=西安; Chongqing=重庆; Tianjin=天津; Suzhou=苏州; Xiamen=厦门; Qingdao=青岛; Harbin=哈尔滨; Hong Kong=香港;
  Taipei=台北; Tokyo=东京; Seoul=首尔; London=伦敦; Paris=巴黎; New York=纽约; Los Angeles=洛杉矶; Berlin=柏林; Rome=罗马;
  Sydney=悉尼; Toronto=多伦多; Singapore=新加坡; San Francisco=旧金山; Moscow=莫斯科
land: >-
  {city}={city}; {city}={city}; {city}={city}; {city}={city}; {city}={city}; {city}={city}; China=中国; China=中国; Japan=日本;
  Korea=韩国; France=法国; Germany=德国; Italy=意大利; Spain=西班牙; Canada=加拿大; Australia=澳大利亚; the United States=美国;
  the UK=英国; India=印度; Thailand=泰国; Russia=俄罗斯; Brazil=巴西; Europe=欧洲; Yunnan=云南; Sichuan=四川; Egypt=埃及
ride: >-
  bus=(公交车/公交/公共汽车); subway=地铁; train=火车; high-speed train=高铁; plane=飞机; taxi=出租车; school bus=校车
person: >-
  my mom=(我妈妈/我妈); my dad=(我爸爸/我爸); (my older brother/my older brother/my brother)=(我哥哥/我哥); (my younger brother/my younger brother/my brother)=(我弟弟/我弟);
  (my older sister/my older sister/my sister)=(我姐姐/我姐); (my younger sister/my younger sister/my sister)=我妹妹; my grandma=(我奶奶/我外婆); my grandpa=(我爷爷/我外公);
  my friend=(我朋友/我的朋友); my best friend=我最好的朋友; my roommate=(我室友/我的室友); my classmate=(我同学/我的同学);
  my colleague=(我同事/我的同事); my boss=(我老板/我的老板); my boyfriend=我男朋友; my girlfriend=我女朋友;
  my husband=(我丈夫/我老公); my wife=(我妻子/我老婆); my son=我儿子; my daughter=我女儿; my neighbor=(我的邻居/我邻居);
  my uncle=我叔叔; my aunt=我阿姨; our teacher=(我们的老师/我们老师); my advisor=我的导师; my landlord=我的房东
company: >-
  {person}={person}; my friends=朋友们; my family=家人; my parents=(父母/爸妈); my classmates=同学们; my colleagues=同事们;
  him=他; her=她; them=他们; you=你
kin: >-
  an older brother=一个哥哥; an older sister=一个姐姐; a younger brother=一个弟弟; a younger sister=一个妹妹; a son=一个儿子;
  a daughter=一个女儿; two older sisters=两个姐姐; two younger brothers=两个弟弟; three younger sisters=三个妹妹;
  two older brothers=两个哥哥; two sons=两个儿子; three daughters=三个女儿; a cat=一只猫; a dog=一只狗; two cats=两只猫;
  three dogs=三只狗; two children=两个孩子
job: >-
  teacher=名~老师; doctor=名~医生; nurse=名~护士; engineer=名~工程师; programmer=名~程序员; lawyer=名~律师; designer=名~设计师;
  driver=名~司机; chef=名~厨师; writer=名~作家; scientist=名~科学家; police officer=名~警察; accountant=名~会计;
  journalist=名~记者; singer=名~歌手; actor=名~演员; painter=名~画家; pilot=名~飞行员; professor=名~教授; farmer=名~农民;
  college student=名~大学生; graduate student=名~研究生; high school student=名~高中生; photographer=名~摄影师;
  software engineer=名~软件工程师; data scientist=名~数据科学家; product manager=名~产品经理; dentist=名~牙医; tour guide=名~导游
animal: >-
  cat=只~猫; dog=只~狗; puppy=只~小狗; kitten=只~小猫; bird=只~鸟; rabbit=只~兔子; panda=只~熊猫; monkey=只~猴子; horse=匹~马;
  duck=只~鸭子; fox=只~狐狸; snake=条~蛇; turtle=只~乌龟; squirrel=只~松鼠; butterfly=只~蝴蝶; spider=只~蜘蛛; bear=只~熊;
  frog=只~青蛙; elephant=头~大象; lion=头~狮子; tiger=只~老虎; cow=头~牛; pig=头~猪; wolf=只~狼; parrot=只~鹦鹉; bee=只~蜜蜂
sight: >-
  {animal}={animal}; {thing}={thing}; {furniture}={furniture}; {machine}={machine}; {place}={place}; house=栋~房子; boat=条~船;
  lake=个~湖; island=座~岛; tower=座~塔; temple=座~寺庙; church=座~教堂; statue=座~雕像; garden=个~花园; forest=片~森林;
  road=条~路; wall=堵~墙; door=扇~门; painting=幅~画; piano=架~钢琴; robot=个~机器人; flower=朵~花; village=个~村子;
  palace=座~宫殿; truck=辆~卡车; factory=家~工厂; waterfall=条~瀑布; hill=座~小山; violin=把~小提琴; clock=个~钟
subject: >-
  math=数学; physics=物理; chemistry=化学; biology=生物; history=历史; geography=地理; economics=经济学; philosophy=哲学;
  psychology=心理学; law=法律; medicine=医学; computer science=计算机科学; statistics=统计学; programming=编程; music=音乐;
  art=艺术; literature=文学; linear algebra=线性代数; calculus=微积分; deep learning=深度学习; machine learning=机器学习;
  artificial intelligence=人工智能; natural language processing=自然语言处理; machine translation=机器翻译;
  computer vision=计算机视觉; data analysis=数据分析; finance=金融; {language}={language}
topic: >-
  {subject}={subject}; {subject}={subject}; {subject}={subject}; neural networks=神经网络; climate change=气候变化; politics=政治;
  sports=体育; travel=旅行; love=爱情; war=战争; space=太空; animals=动物; health=健康; education=教育; friendship=友谊;
  Chinese culture=中国文化; the future=未来; robots=机器人; cooking=烹饪; photography=摄影; technology=科技; the environment=环境
language: >-
  English=(英语/英文); English=英语; Chinese=(中文/汉语); Chinese=中文; French=法语; Japanese=日语; German=德语; Spanish=西班牙语;
  Korean=韩语; Russian=俄语; Cantonese=粤语
event: >-
  meeting=会议; exam=考试; interview=面试; party=聚会; game=比赛; concert=音乐会; wedding=婚礼; lecture=讲座; class=课;
  show=演出; presentation=演讲; trip=旅行; training=培训; test=测验; exhibition=展览; event=活动
trial: exam=考试; interview=面试; presentation=演讲; game=比赛; thesis defense=答辩; performance=演出; surgery=手术; work=工作
work: >-
  book=本~书; movie=部~电影; song=首~歌; game=个~游戏; story=个~故事; novel=本~小说; course=门~课; app=个~应用; website=个~网站;
  video=个~视频; article=篇~文章; poem=首~诗; TV series=部~电视剧; idea=个~主意; city=座~城市; restaurant=家~餐厅; job=份~工作
puzzle: >-
  question=个~问题; sentence=个~句子; word=个~词; formula=个~公式; example=个~例子; concept=个~概念; algorithm=个~算法;
  model=个~模型; function=个~函数; method=个~方法; step=个~步骤; error=个~错误; program=个~程序; rule=条~规则; chart=张~图表
body: >-
  head=头; stomach=(肚子/胃); throat=(嗓子/喉咙); tooth=牙; back=背; leg=腿; knee=膝盖; neck=脖子; shoulder=肩膀; foot=脚;
  arm=胳膊; hand=手; ear=耳朵; eye=眼睛; chest=胸口; wrist=手腕
ailment: >-
  have a headache=头疼; have a fever=发烧了; have a cold=感冒了; have a cough=咳嗽; have a sore throat=嗓子疼;
  have a stomachache=肚子疼; have a toothache=牙疼; have a runny nose=流鼻涕; feel dizzy=头晕; feel sick=恶心; can't sleep=睡不着
color: >-
  red=红色; blue=蓝色; green=绿色; yellow=黄色; black=黑色; white=白色; pink=粉色; purple=紫色; gray=灰色; brown=棕色
season: spring=春天; summer=夏天; autumn=秋天; winter=冬天
feel: >-
  tired=累; hungry=饿; thirsty=渴; sleepy=困; busy=忙; happy=(开心/高兴); sad=(难过/伤心); nervous=紧张; excited=(兴奋/激动);
  angry=生气; bored=无聊; worried=担心; scared=害怕; lonely=孤独; cold=冷; confused=困惑; disappointed=失望; anxious=焦虑;
  embarrassed=尴尬; surprised=惊讶; lucky=幸运; annoyed=烦; moved=感动; curious=好奇
nature: >-
  smart=聪明; kind=善良; friendly=友好; funny=幽默; shy=害羞; tall=高; patient=有耐心; strict=严格; lazy=懒; brave=勇敢;
  hard-working=努力; honest=诚实; young=年轻; cute=可爱; polite=有礼貌; careless=粗心; generous=大方; gentle=温柔; outgoing=开朗
quality: >-
  expensive=贵; cheap=便宜; big=大; small=小; heavy=重; light=轻; old=旧; beautiful=(漂亮/好看); dirty=脏; clean=干净;
  useful=有用; ugly=丑; special=特别; ordinary=普通
more: >-
  more expensive=贵; cheaper=便宜; bigger=大; smaller=小; heavier=重; lighter=轻; better=好; prettier=好看; newer=新; older=旧
opinion: >-
  interesting=(有趣/有意思); boring=无聊; good=(好/不错); popular=受欢迎; famous=有名; strange=奇怪; special=特别; great=棒; bad=糟糕
hard: >-
  difficult=难; easy=容易; simple=简单; complicated=复杂; important=重要; useful=有用; interesting=(有趣/有意思); strange=奇怪
harder: >-
  harder=难; easier=容易; simpler=简单; more complicated=复杂; more important=重要; more useful=有用; more interesting=有趣
crowd: crowded=挤; quiet=安静; noisy=吵; big=大; far=远; close=近; clean=干净; beautiful=漂亮; lively=热闹; small=小; safe=安全
taste: >-
  delicious=好吃; spicy=辣; salty=咸; sweet=甜; sour=酸; bitter=苦; greasy=油腻; fresh=新鲜; hot=烫; expensive=贵
sky: cold=冷; hot=热; warm=暖和; cool=凉快; humid=潮湿; dry=干燥
very: very=(很/非常); very=很; really=真的很; a little=(有点/有点儿/有一点); quite=(挺/相当); extremely=(特别/极其); not very=不太
task: >-
  do my homework=(做|作业/写|作业); wash the dishes=洗|碗; do the laundry=洗|衣服; clean the room=打扫|房间; cook dinner=做|晚饭;
  make breakfast=做|早饭; take out the trash=(倒|垃圾/扔|垃圾); walk the dog=遛|狗; feed the cat=喂|猫; water the flowers=浇|花;
  mop the floor=拖|地; pack my luggage=收拾|行李; buy groceries=买|菜; book a hotel=订|酒店; book a flight=订|机票;
  buy the tickets=买|票; order takeout=(点|外卖/叫|外卖); pick up the package=(取|快递/拿|快递); pay the rent=(交|房租/付|房租);
  write the report=写|报告; write my thesis=写|毕业论文; send the email=发|邮件; print the documents=打印|文件;
  fill in the form=填|表; update the system=更新|系统; install the software=安装|软件; download the data=下载|数据;
  train the model=训练|模型; run the code=运行|代码; test the program=测试|程序; back up the files=备份|文件;
  change the password=(修改|密码/改|密码); restart the computer=重启|电脑; fix the bike=修|自行车; wash the car=洗|车;
  review the lessons=复习|功课; prepare the materials=准备|材料; translate the article=翻译|文章; check the results=检查|结果;
  return the books=还|书; sign the contract=签|合同; make the slides=做|幻灯片; tidy the desk=整理|书桌; move the boxes=搬|箱子;
  upload the photos=上传|照片; submit the application=提交|申请; do the experiment=做|实验; solve the problem=解决|问题;
  reply to the message=回|消息; buy a gift=买|礼物; call a taxi=叫|出租车; change the battery=换|电池; tune the parameters=调|参数
routine: >-
  take a shower=洗|澡; brush my teeth=刷|牙; wash my face=洗|脸; wash my hands=洗|手; wash my hair=洗|头; have {meal}=吃|{meal};
  have {meal}=吃|{meal}; take my medicine=吃|药; change my clothes=换|衣服; get a haircut=(剪|头发/理|发); have a meeting=开|会;
  watch the news=看|新闻; read the newspaper=看|报纸; drink {drink}=喝|{drink}; do exercises=做|运动; memorize words=背|单词
skill: >-
  swim=游泳; dance=跳舞; sing=唱歌; cook=做饭; drive=开车; draw=画画; ski=滑雪; skate=滑冰; ride a bike=骑自行车; ride a horse=骑马;
  play the piano=弹钢琴; play the guitar=弹吉他; play the violin=拉小提琴; play basketball=打篮球; play soccer=踢足球;
  play tennis=打网球; play badminton=打羽毛球; play table tennis=打乒乓球; play volleyball=打排球; play chess=下棋;
  write code=写代码; make dumplings=包饺子; bake cakes=烤蛋糕; speak {language}=说{language}; play mahjong=打麻将
hobby: >-
  {skill}={skill}; {skill}={skill}; {skill}={skill}; {skill}={skill}; {skill}={skill}; {skill}={skill}; run=跑步; run=跑步;
  read=(看书/读书); read novels=看小说; watch movies=看电影; watch TV=看电视; watch anime=看动漫; watch short videos=刷短视频;
  listen to music=听(音乐/歌); play games=(玩游戏/打游戏); take photos=拍照; do yoga=(做瑜伽/练瑜伽); work out=(健身/锻炼);
  chat with friends=(和/跟)朋友聊天; study {subject}=(学习/学){subject}; practice {language}=练习{language}; shop online=网购;
  write a diary=写日记; play cards=打牌; listen to podcasts=听播客; look at the stars=看星星; surf the internet=上网
outing: >-
  go shopping=(去逛街/去购物); go swimming=去游泳; go running=去跑步; go hiking=(去爬山/去徒步); go fishing=去钓鱼; go camping=去露营;
  go skiing=去滑雪; go for a walk=去散步; go to the movies=去看电影; go to the {place}=去{place}; go to the {place}=去{place};
  go to the {place}=去{place}; go to {land}=去{land}; go out to eat=出去吃饭; go to a concert=去听音乐会; go to the seaside=去海边;
  go to the park to {skill}=去公园{skill}; go for a run in the park=去公园跑步; go to the library to study=去图书馆学习;
  go to the gym to work out=去健身房锻炼; go to the supermarket to buy {grocery}=去超市买{grocery}; travel to {land}=去{land}(旅行/旅游);
  eat {food}=吃{food}; go to karaoke=去唱卡拉OK; visit my grandparents=去看爷爷奶奶; have a picnic=去野餐
duty: >-
  go to work=(去上班/上班); go to school=(去上学/上学); go to class=(去上课/上课); work overtime=加班; get up early=早起;
  stay up late=熬夜; go to bed early=早点睡觉; go home=回家; stay at home=(待在家里/待在家); see a doctor=(去看医生/去看病);
  go on a business trip=出差; take an exam=(参加考试/考试); ask for leave=请假; pick up the kids=接孩子; work from home=在家办公;
  attend a meeting=参加会议; go back to my hometown=回老家; go back to school=回学校; take the {ride}=坐{ride}; go out=(出门/出去)
goal: >-
  lose weight=减肥; quit smoking=戒烟; save money=存钱; find a job=找工作; change jobs=换工作; study abroad=出国留学;
  buy a house=买房子; buy a car=买车; get married=结婚; move=搬家; start a company=开公司; learn to {skill}=学{skill};
  learn {subject}=(学/学习){subject}; learn {subject}=学{subject}; get a {animal}=养一{animal.量}; buy a new {device}=买新{device};
  travel around the world=环游世界; go to graduate school=读研究生; move to {land}=搬到{land}; rent an apartment=租一套公寓;
  write a book=写一本书; get a driver's license=考驾照; become {job.a}=成为一{job.量}; work in {land}=在{land}工作
favor: >-
  open the window=(打开窗户/把窗户打开/开一下窗); close the door=(关上门/把门关上/关一下门); turn on the light=(开灯/把灯打开);
  turn off the {machine}=(把{machine}关掉/关掉{machine}); turn on the {machine}=(打开{machine}/把{machine}打开);
  speak more slowly=说慢一点; speak louder=说大声一点; say that again=再说一遍; wait a moment=(等一下/稍等一下);
  give me a hand=帮我一个忙; take a photo of us=给我们拍张照片; pass me the {thing}=把{thing}递给我; lend me your {thing}=把你的{thing}借给我;
  send me the {paper}=把{paper}发给我; send me the {paper}=把{paper}发给我; check my {own}=(检查一下我的{own}/帮我检查一下{own});
  take a look at my {own}=(看一下我的{own}/帮我看看{own}); explain this {puzzle}=解释一下这{puzzle.量}; call me=给我打电话;
  send me a message=给我发个消息; tell me the reason=告诉我原因; give me an example=给我举个例子; pick me up=来接我;
  take me to the {place}=送我去{place}; teach me to {skill}=教我{skill}; help me {task}=帮我{task}; help me {task}=帮我{task};
  buy me some {grocery}=给我买点{grocery}; get me a glass of {drink}=给我拿一杯{drink}; turn the volume down=把音量调小;
  translate this into {language}=把这个翻译成{language}; write it down=把它写下来; come a little earlier=早点来;
  recommend a {work}=推荐一{work.量}; put the {thing} {spot}=把{thing}放在{spot}; wait for me at the {place}=在{place}等我;
  help me find my {things}=帮我找一下{things}; save me a seat=给我留个座位; let me know=告诉我一声
do: "{task}={task}; {task}={task}; {routine}={routine}; {outing}={outing}; {outing}={outing}; {duty}={duty}; {hobby}={hobby}"
chore: "{task}={task}; {task}={task}; {routine}={routine}"
fun: "{outing}={outing}; {outing}={outing}; {hobby}={hobby}"
busy: "{task}={task}; {routine}={routine}; {hobby}={hobby}"
day: >-
  Monday=(星期一/周一); Tuesday=(星期二/周二); Wednesday=(星期三/周三); Thursday=(星期四/周四); Friday=(星期五/周五);
  Saturday=(星期六/周六); Sunday=(星期天/周日/星期日)
clock: >-
  six o'clock=六点; seven o'clock=七点; eight o'clock=八点; nine o'clock=九点; ten o'clock=十点; eleven o'clock=十一点;
  seven thirty=七点半; eight thirty=八点半; noon=中午; 2 pm=下午2点; 4 pm=下午4点; 5 pm=下午5点; 9 am=上午9点; 7 pm=晚上7点; 10 am=上午10点
soon: >-
  tomorrow=明天; tomorrow=明天; tonight=(今晚/今天晚上); today=今天; this afternoon=今天下午; tomorrow morning=(明天早上/明天上午/明早);
  tomorrow afternoon=明天下午; tomorrow night=(明天晚上/明晚); the day after tomorrow=后天; this weekend=(这个周末/这周末);
  next week=(下周/下个星期/下星期); on {day}={day}; on {day} afternoon={day}下午; on {day} evening={day}晚上; later=(待会儿/一会儿/等会儿);
  after work=(下班后/下班以后); after class=(下课后/下课以后); after school=(放学后/放学以后); at noon tomorrow=明天中午; at {clock}={clock}
later: >-
  next year=明年; next month=下个月; this year=今年; this summer=今年夏天; this winter=今年冬天; next semester=下学期;
  after graduation=(毕业后/毕业以后); in the future=(将来/以后); during the summer vacation=暑假; during the winter vacation=寒假
past: >-
  yesterday=昨天; yesterday=昨天; last night=(昨晚/昨天晚上); this morning=(今天早上/今天上午/今早); yesterday afternoon=昨天下午;
  yesterday morning=昨天上午; at noon yesterday=昨天中午; the day before yesterday=前天; last week=(上周/上个星期);
  last weekend=(上周末/上个周末); just now=刚才; two days ago=两天前; last Friday=上周五; at noon today=今天中午
ago: >-
  last year=去年; last month=上个月; last summer=去年夏天; three years ago=三年前; two months ago=两个月前; last week=上周;
  last semester=上学期; ten years ago=十年前; the year before last=前年
habit: >-
  every day=每天; every day=每天; every morning=每天早上; every evening=每天晚上; every afternoon=每天下午; every weekend=每个周末;
  every week=每周; on weekends=周末; every {day}=每个{day}; after dinner every day=每天晚饭后; before bed=睡前
often: >-
  often=(经常/常常); usually=(通常/一般); sometimes=(有时/有时候); always=总是; never=(从不/从来不); rarely=很少; occasionally=偶尔
while: >-
  ten minutes=十分钟; five minutes=五分钟; twenty minutes=二十分钟; half an hour=半个小时; an hour=一个小时; two hours=两个小时;
  three hours=三个小时; forty minutes=四十分钟; an hour and a half=一个半小时; fifteen minutes=十五分钟
span: >-
  three days=三天; five days=五天; a week=一个星期; two weeks=两个星期; a month=一个月; three months=三个月; half a year=半年;
  a year=一年; two years=两年; three years=三年; four years=四年; five years=五年; ten years=十年
pay: >-
  by card=刷卡; in cash=用现金付款; by phone=用手机(付款/支付); by credit card=用信用卡(付款/支付); with WeChat=用微信(支付/付款);
  with Alipay=用支付宝(付款/支付); online=在网上付款
feast: >-
  birthday=生日; New Year=新年; Spring Festival=春节; Mid-Autumn Festival=中秋节; holiday=假期; weekend=周末; Teachers' Day=教师节
wish: >-
  good health=身体健康; all the best=(万事如意/一切顺利); happiness every day=天天开心; success at work=工作顺利; a pleasant trip=旅途愉快;
  a safe journey=一路平安; a speedy recovery=早日康复; success in your studies=学业有成; a happy {feast}={feast}快乐; good luck=好运;
  a happy family=家庭幸福; success=成功; a nice weekend=周末愉快
snag: >-
  it's raining outside=外面在下雨; it's snowing=下雪了; it's too {sky} today=今天太{sky}了; I'm too {feel}=我太{feel}了;
  I don't have time=我没有时间; I don't have money=我没有钱; I'm sick=我生病了; I {ailment}=我{ailment}; my {body} hurts=我{body}疼;
  the {machine} is broken={machine}坏了; my {device} is dead=我的{device}没电了; the traffic is bad=(路上很堵/堵车了);
  I have to {duty}=我(得/要){duty}; I have to {task}=我得{task}; it's too late=太晚了; I have an exam {soon}=我{soon}有考试;
  the {place} is closed={place}关门了; I lost my {thing}=我的{thing}丢了; the internet is down=断网了; I'm not feeling well=我不舒服
fact: >-
  {snag}={snag}; it will rain {soon}={soon}会下雨; this {work} is {very} {opinion}=这{work.量}{very}{opinion};
  this {puzzle} is {very} {hard}=这{puzzle.量}{very}{hard}; he is {very} {nature}=他{very}{nature}; she is {very} {feel}=她{very}{feel};
  {subject} is {very} {hard}={subject}{very}{hard}; you are right=你是对的; he is wrong=他错了; she can {skill}=她会{skill};
  he is in {land}=他在{land}; the {event} is canceled={event}取消了; they are going to {goal.their}=他们要{goal};
  you like {food}=你喜欢吃{food}; he has already left=他已经走了; she won't come=她不会来; the {place} is {very} {crowd}={place}{very}{crowd}
hope: >-
  you can come=你能来; you like it=你喜欢; you get well soon=你早日康复; we can meet again=我们能再见面; everything goes well=一切顺利;
  it doesn't rain {soon}={soon}不下雨; I can pass the exam=我能通过考试; you can understand=你能理解; I can {goal}=我能{goal};
  you are happy=你开心; the {event} goes well={event}顺利; you can {favor}=你能{favor}; you like this {work}=你喜欢这{work.量}
moment: >-
  you get home=你到家; you arrive=你到了; you get off work=你下班; you finish {meal}=你吃完{meal}; you get to the {place}=你到{place};
  you get up=你起床; the {event} ends={event}结束; you come back=你回来; you get off the {ride}=你下{ride}; you get to {city}=你到{city}
