#include "bridge/wechat/errors.hpp"

#include <fmt/core.h>
#include <array>

namespace countersign::wechat {
namespace {

constexpr std::array until_the_customer_acts{45015, 45047, 43004, 48002};
constexpr std::int64_t busy = -1;
constexpr std::int64_t invalid_credential = 40001;
constexpr std::int64_t wrong_secret = 40125;

struct error_class {
    std::vector<std::int64_t> codes;
    send_verdict verdict;
    std::string_view advice;
};

send_outcome outcome_of_error(std::int64_t code, std::int64_t treated_as) {
    using enum send_verdict;
    static const std::vector<error_class> classes{
        {{busy}, unknown, "WeChat is busy."},
        {{45011}, not_sent, "The account is sending too fast."},
        {{invalid_credential, 40014, 42001},
         failed,
         "WeChat refused a fresh access token. Check whether another system forces new tokens for this "
         "AppID."},
        {{45015},
         failed,
         "The reply window has closed, or the customer has unfollowed. Wait until they write again."},
        {{45047},
         failed,
         "The five replies that WeChat allows are used up. Wait until the customer writes again."},
        {{43004}, failed, "The customer does not follow the account. Wait until they follow it."},
        {{48002}, failed, "The customer refuses messages from the account. Reach them another way."},
        {{40003},
         failed,
         "WeChat does not know this customer. Check that `app_id` is the account they wrote to."},
        {{43019}, failed, "The customer is on the account's blacklist. Remove them from it to reply."},
        {{45002}, failed, "The text is too long. Shorten it."},
        {{40008, 44002, 44004, 47001}, failed, "WeChat refused the content. Reword it."},
        {{70000}, failed, "WeChat's protection of minors blocked it. Do not send it again."},
        {{40013}, account_fault, "The AppID is wrong. Check `app_id` in the settings."},
        {{wrong_secret}, account_fault, "The AppSecret is wrong. Check `app_secret` in the settings."},
        {{40243}, account_fault, "The AppSecret is frozen. Unfreeze it in the account's console."},
        {{40164},
         account_fault,
         "This server's IP address is not allowed. Add it to the allow-list in the account's console."},
        {{89501, 89503, 89506, 89507},
         account_fault,
         "This server's IP address awaits or was denied approval. Ask the account's administrator to confirm "
         "it."},
        {{45009},
         account_fault,
         "The account's daily quota of calls is used up. Wait until tomorrow, or reset it in the console."},
        {{48001}, account_fault, "The account may not send customer-service messages. Have it verified."},
        {{48004, 50002}, account_fault, "WeChat has banned or restricted the account. See its console."},
    };
    for (const auto& [codes, verdict, advice] : classes) {
        if (std::find(codes.begin(), codes.end(), treated_as) != codes.end()) {
            return {.verdict = verdict,
                    .cause = fmt::format("WeChat error {}: {}", code, advice),
                    .consequence = std::ranges::count(until_the_customer_acts, code) > 0
                                       ? consequence::closes_window
                                       : consequence::none};
        }
    }
    return {failed, fmt::format("WeChat error {}: Look the code up in WeChat's documentation.", code)};
}

}  // namespace

std::optional<std::int64_t> error_code_in(const http::reply& answer) {
    return answer.status == 200 ? parse_integer(text_member(parse_json(answer.body), "errcode"))
                                : std::nullopt;
}

bool means_stale_token(std::int64_t code) {
    return code == invalid_credential || code == 40014 || code == 42001;
}

send_outcome outcome_of_send(const http::reply& answer) {
    if (answer.progress != http::progress::answered) {
        return outcome_of_silence(answer, "WeChat");
    }
    const auto code = error_code_in(answer);
    if (!code) {
        return {send_verdict::unknown, fmt::format("WeChat answered HTTP {} with no result.", answer.status)};
    }
    return *code == 0 ? send_outcome{send_verdict::accepted} : outcome_of_error(*code, *code);
}

send_outcome outcome_of_token_failure(const http::reply& answer) {
    const auto code = error_code_in(answer).value_or(busy);
    if (code == busy || code == 0) {
        return {send_verdict::not_sent, fmt::format("WeChat gave no access token ({}).",
                                                    answer.failure.empty() ? "busy" : answer.failure)};
    }
    return outcome_of_error(code, code == invalid_credential ? wrong_secret : code);
}

}  // namespace countersign::wechat
