#pragma once

#include <string>

namespace countersign::wechat {

// The text with the built-in emoticons' codes and names turned into emoji.
std::string with_emoji(std::string text);

}  // namespace countersign::wechat
