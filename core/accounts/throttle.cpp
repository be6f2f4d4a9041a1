#include "core/accounts/throttle.hpp"

namespace countersign {

bool throttle::admit(const std::string& key, instant now) {
    constexpr std::size_t max_keys = 10'000;
    if (now >= window_ends_at_) {
        counts_.clear();
        window_ends_at_ = now + window_;
    }
    return (counts_.size() < max_keys || counts_.contains(key)) && ++counts_[key] <= attempts_;
}

}  // namespace countersign
