#pragma once

#include "bridge/channel.hpp"

namespace countersign::whatsapp {

const channel_kind& kind();

}  // namespace countersign::whatsapp
