#pragma once

#include <string>

namespace countersign::wechat {

// The text with the built-in emoticons' codes and names turned into emoji.
std::string with_emoji(std::string_view text);

}  // namespace countersign::wechat
