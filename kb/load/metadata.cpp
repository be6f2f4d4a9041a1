#include "kb/load/metadata.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string.hpp>

#include "core/text/day.hpp"
#include "core/text/fold.hpp"
#include "core/text/unicode.hpp"

namespace countersign {
namespace {

std::vector<std::string> channel_names(const std::string& typed) {
    auto listed = fold(typed);
    boost::replace_all(listed, "、", ",");
    boost::replace_all(listed, "微信", "wechat");
    std::vector<std::string> names;
    std::erase(boost::split(names, listed, boost::is_any_of(",;/| \n")), "");
    return names == std::vector<std::string>{"all"} || listed == "全部" ? std::vector<std::string>() : names;
}

}  // namespace

const std::vector<table_column>& metadata_columns() {
    static const std::vector<table_column> columns{
        {"valid_from",
         {"start date", "starts", "effective from", "effective date", "生效日期", "开始日期", "有效期自",
          "生效时间"}},
        {"valid_until",
         {"valid to", "valid till", "expires", "expiry", "expiry date", "end date", "ends", "last date",
          "last day", "有效期至", "有效期", "失效日期", "截止日期", "到期日", "结束日期", "expiration date",
          "截止时间"},
         false,
         R"(valid(?:[^a]|$)|expir|until|\bends\b|deadline|截止|有效|到期|失效)"},
        {"checked", {"last checked", "核对日期", "最后核对", "审核日期", "复核日期"}},
        {"channels", {"channel", "渠道", "适用渠道"}},
        {"version", {"版本", "版本号"}},
        {"owner", {"负责人", "责任人"}}};
    return columns;
}

std::string set_metadata(entry_metadata& metadata, std::string_view key, const std::string& value) {
    const auto assign = [&](auto& field, auto given) {
        const bool contradicts = field != std::decay_t<decltype(field)>() && field != given;
        field = std::move(given);
        return contradicts ? fmt::format("`{}` differs from an earlier row with the same id", key) : "";
    };
    if (value.empty()) {
        return {};
    }
    if (key == "channels") {
        return assign(metadata.channels, channel_names(value));
    }
    if (key == "version" || key == "owner") {
        return assign(key == "version" ? metadata.version : metadata.owner, value);
    }
    const auto day = parse_day(value);
    if (!day) {
        return fmt::format("`{}` is \"{}\", and {}; write it as year-month-day, such as 2027-03-31", key,
                           value, day.error().detail);
    }
    auto fault = assign(key == "checked" ? metadata.checked
                                         : (key == "valid_from" ? metadata.valid_from : metadata.valid_until),
                        *day);
    return metadata.valid_until && metadata.valid_until < metadata.valid_from
               ? "`valid_until` is before `valid_from`"
               : fault;
}

}  // namespace countersign
