#include "bridge/wechat/emoticons.hpp"

#include <boost/algorithm/string.hpp>
#include <map>
#include <vector>

namespace countersign::wechat {
namespace {

// Routing needs only the mood, so many share an emoji. Codes follow "/:"; names stand in square brackets.
struct mood {
    std::string_view emoji;
    std::string_view codes;
    std::string_view names;
};

constexpr mood moods[] = {
    {"🙂",
     ":) :D ,@-D :P ,@P :$ :B :> 8-) :| :X :Z :-| :O :+ --b ,@o :g |-) :! :L :,@ ,@f ,@x ,@@ !!! wipe dig "
     "B-) :-O >-| X-) :* @x 8* <W> beer basketb oo eat pig li footb ladybug moon jj @@ lvu jump shake circle "
     "kotow turn skip oY #-0 hiphot kiss <& &>",
     "微笑 呲牙 愉快 偷笑 调皮 害羞 憨笑 色 得意 可爱 捂脸 破涕为笑 笑脸 嘿哈 耶 发呆 闭嘴 睡 尴尬 惊讶 酷 "
     "冷汗 囧 傲慢 饥饿 困 惊恐 流汗 悠闲 奋斗 嘘 晕 骷髅 擦汗 抠鼻 糗大了 坏笑 哈欠 阴险 亲亲 吓 可怜 生病 "
     "脸红 恐惧 奸笑 机智 吃瓜 加油 汗 天啊 Emm 社会社会 旺柴 打脸 哇 让我看看 西瓜 啤酒 篮球 乒乓 饭 猪头 "
     "闪电 足球 瓢虫 月亮 勾引 拳头 爱你 跳跳 发抖 转圈 磕头 回头 跳绳 投降 激动 乱舞 献吻 左太极 右太极 "
     "Smile Grin Joyful Chuckle Drool Scowl CoolGuy Shy Silent Sleep Awkward Tongue Surprise Blush Smug "
     "Drowsy Panic Sweat Laugh Commando Determined Shhh Dizzy Skull Speechless NosePick Trick Yawn Sly Kiss "
     "Whimper Happy Sick Flushed Lol Terror Hey Facepalm Smirk Smart Yeah! Onlooker GoForIt Sweats OMG "
     "Respect Doge MyBad Wow LetMeSee Watermelon Beer Pig Moon Beckon Fist Waddle Tremble Twirl"},
    {"😕", "bad no :d :T shit pd kn bome <O> xx <@ @> ,@!",
     "差劲 NO 白眼 翻白眼 无语 吐 便便 菜刀 刀 炸弹 怄火 敲打 叹气 苦涩 裂开 皱眉 左哼哼 右哼哼 衰 Slight "
     "Boring Duh Puke Poop Cleaver Bomb Hammer Sigh Hurt Broken Concerned Toasted"},
    {"❓", "?", "疑问 Shocked"},
    {"👍", "strong ok", "强 強 OK 好的 666 ThumbsUp NoProb Awesome"},
    {"🙏", "@) share handclap v bye",
     "抱拳 握手 合十 鼓掌 胜利 再见 拥抱 Salute Shake Worship Clap Peace Bye Wave Hug"},
    {"🌹", "rose heart hug coffee cake sun gift showlove love <L> fade",
     "玫瑰 爱心 愛心 咖啡 庆祝 太阳 蛋糕 礼物 嘴唇 爱情 飞吻 凋谢 红包 發 福 烟花 爆竹 Rose Heart Coffee "
     "Cake Sun Gift Lips Wilt Party Packet Rich Blessing Fireworks Firecracker"},
    {"😢", ":< &-( :( :'( :~ P-( break :'|",
     "流泪 大哭 难过 委屈 撇嘴 心碎 快哭了 失望 Sob Cry Frown Grimace Shrunken TearingUp LetDown "
     "BrokenHeart"},
    {"😠", ":@ :Q weak :-S :8", "发怒 抓狂 弱 咒骂 鄙视 疯了 Angry Scream Scold ThumbsDown"}};

constexpr std::size_t longest_spelling = 16;

std::map<std::string, std::string_view, std::less<>> emoji_by_spelling() {
    std::map<std::string, std::string_view, std::less<>> table;
    std::vector<std::string> listed;
    for (const auto& [emoji, codes, names] : moods) {
        for (const auto& code : boost::split(listed, codes, boost::is_any_of(" "))) {
            table["/:" + code] = emoji;
        }
        for (const auto& name : boost::split(listed, names, boost::is_any_of(" "))) {
            table["[" + name + "]"] = emoji;
        }
    }
    return table;
}

}  // namespace

std::string with_emoji(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        // Codes have no terminator, so the longest goes first.
        auto length =
            text.starts_with("/:") || text.starts_with('[') ? std::min(text.size(), longest_spelling) : 0;
        for (; length > 0; --length) {
            static const auto table = emoji_by_spelling();
            if (const auto found = table.find(text.substr(0, length)); found != table.end()) {
                plain += found->second;
                break;
            }
        }
        plain.append(text.substr(0, length == 0 ? 1 : 0));
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return plain;
}

}  // namespace countersign::wechat
