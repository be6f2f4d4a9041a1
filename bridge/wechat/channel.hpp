#pragma once

#include "bridge/channel.hpp"

namespace countersign::wechat {

const channel_kind& kind();

}  // namespace countersign::wechat
