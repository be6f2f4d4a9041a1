#include "bridge/wechat/emoticons.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <vector>

namespace countersign::wechat {

std::string with_emoji(std::string text) {
    // Codes have no terminator, so the longest goes first.
    static const auto codes = [] {
        const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> by_emoji{
            {"🙂", {"/::)",   "/::D",   "/:,@-D", "/::P",    "/:,@P",  "/::$",     "/::B",
                    "/::>",   "/:8-)",  "[微笑]", "[呲牙]",  "[愉快]", "[偷笑]",   "[调皮]",
                    "[害羞]", "[憨笑]", "[色]",   "[得意]",  "[可爱]", "[捂脸]",   "[破涕为笑]",
                    "[笑脸]", "[嘿哈]", "[耶]",   "[Smile]", "[Grin]", "[Joyful]", "[Chuckle]"}},
            {"👍", {"/:strong", "/:ok", "[强]", "[強]", "[OK]", "[好的]", "[666]", "[ThumbsUp]"}},
            {"🙏",
             {"/:@)", "/:share", "/:handclap", "/:v", "/:bye", "[抱拳]", "[握手]", "[合十]", "[鼓掌]",
              "[胜利]", "[再见]", "[拥抱]", "[Salute]", "[Shake]"}},
            {"🌹",
             {"/:rose", "/:heart", "/:hug", "/:coffee", "[玫瑰]", "[爱心]", "[愛心]", "[咖啡]", "[庆祝]",
              "[太阳]", "[Rose]", "[Heart]"}},
            {"😢",
             {"/::<", "/:&-(", "/::(", "/::'(", "/::~", "/:P-(", "/:break", "[流泪]", "[大哭]", "[难过]",
              "[委屈]", "[撇嘴]", "[心碎]", "[Sob]"}},
            {"😠", {"/::@", "/::Q", "/:weak", "[发怒]", "[抓狂]", "[弱]", "[咒骂]", "[Angry]"}}};
        std::vector<std::pair<std::string_view, std::string_view>> flat;
        for (const auto& [emoji, spellings] : by_emoji) {
            for (const auto spelling : spellings) {
                flat.emplace_back(spelling, emoji);
            }
        }
        std::sort(flat.begin(), flat.end(),
                  [](const auto& left, const auto& right) { return left.first.size() > right.first.size(); });
        return flat;
    }();
    if (text.find("/:") != std::string::npos || text.find('[') != std::string::npos) {
        for (const auto& [code, emoji] : codes) {
            boost::replace_all(text, code, emoji);
        }
    }
    return text;
}

}  // namespace countersign::wechat
