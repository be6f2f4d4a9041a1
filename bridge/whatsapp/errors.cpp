#include "bridge/whatsapp/errors.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

namespace countersign::whatsapp {
namespace {

constexpr std::int64_t window_closed = 131047;
constexpr std::int64_t marketing_stopped = 131050;
constexpr std::int64_t pair_rate_limit = 131056;
constexpr std::int64_t any_permission_error = 200;  // stands for 200 to 299

struct error_class {
    std::vector<std::int64_t> codes;
    send_verdict verdict;
    std::string_view advice;
};

const std::vector<error_class>& error_classes() {
    using enum send_verdict;
    static const std::vector<error_class> classes{
        {{4, 80007, 130429}, not_sent, "The account is sending too fast."},
        {{pair_rate_limit}, not_sent, "This customer is getting messages too fast."},
        {{131057}, not_sent, "The account is under maintenance."},
        {{1, 2, 131000, 131016}, unknown, "WhatsApp had a fault of its own. See Meta's status page."},
        {{0, 190},
         account_fault,
         "The access token has expired or is wrong. Put a new `access_token` in the settings."},
        {{3, 10, any_permission_error, 131005},
         account_fault,
         "The access token lacks a permission. Grant it whatsapp_business_messaging for this number."},
        {{368, 131031, 130497}, account_fault, "Meta has restricted the account. See WhatsApp Manager."},
        {{131042}, account_fault, "The account has a payment problem. Add or fix its payment method."},
        {{131048, 131064},
         account_fault,
         "The number has hit a quality limit. See its rating in WhatsApp Manager."},
        {{33, 131037, 131045, 133010},
         account_fault,
         "The number is not set up. Check `phone_number_id`, its registration and its display name."},
        {{131047},
         failed,
         "Over 24 hours have passed since the customer wrote. Only a template can reach them now."},
        {{131026}, failed, "The message cannot be delivered to this customer. Reach them another way."},
        {{131050}, failed, "The customer has opted out of marketing. Do not send it again."},
        {{131049}, failed, "The customer has had too much marketing. Wait 24 hours."},
        {{130472},
         failed,
         "Meta is holding back marketing to this customer in an experiment. Reach them another way."},
        {{131021}, failed, "The recipient is the business's own number. Test from another phone."},
        {{131030},
         failed,
         "The recipient is not on the test number's list. Add them in the developer console."},
        {{131062}, failed, "This kind of message needs the customer's phone number. Ask them for it."},
        {{100, 131008, 131009, 131051, 135000},
         failed,
         "WhatsApp refused the request. Check the text, `phone_number_id` and `api_version`."},
        {{131053}, failed, "WhatsApp could not use the attached file. Check its type and size."},
        {{132000, 132005, 132007, 132012, 132018},
         failed,
         "The template's values do not fit it. Check their number, length and format."},
        {{132001, 132015, 132016}, failed, "The template is missing, paused or disabled. Pick another."},
    };
    return classes;
}

consequence consequence_of(std::int64_t code, send_verdict verdict) {
    switch (code) {
        case window_closed: return consequence::closes_window;
        case marketing_stopped: return consequence::stops_marketing;
        default:
            return verdict == send_verdict::account_fault ? consequence::pauses_channel : consequence::none;
    }
}

}  // namespace

send_outcome outcome_of_error(std::int64_t code) {
    const auto listed = code / 100 == 2 ? any_permission_error : code;
    for (const auto& [codes, verdict, advice] : error_classes()) {
        if (std::find(codes.begin(), codes.end(), listed) != codes.end()) {
            return {.verdict = verdict,
                    .cause = fmt::format("WhatsApp error {}: {}", code, advice),
                    .backoff_base = code == pair_rate_limit ? 4 : 2,
                    .consequence = consequence_of(code, verdict)};
        }
    }
    return {send_verdict::unknown, fmt::format("WhatsApp error {}.", code)};
}

send_outcome outcome_of(const http::reply& answer) {
    if (answer.progress != http::progress::answered) {
        return outcome_of_silence(answer, "WhatsApp");
    }
    const auto body = parse_json(answer.body);
    if (const auto code = parse_integer(text_member(member(body, "error"), "code"))) {
        // Meta's own words can quote the customer, so only the id that its support asks for is kept.
        spdlog::warn("WhatsApp error {} has the fbtrace_id {}", *code,
                     to_text(text_member(member(body, "error"), "fbtrace_id").substr(0, 64)));
        return outcome_of_error(*code);
    }
    const auto& accepted = elements(body, "messages");
    if (answer.status == 200 && !accepted.empty() && !text_member(accepted.front(), "id").empty()) {
        return {.verdict = send_verdict::accepted, .platform_id = text_member(accepted.front(), "id")};
    }
    return {send_verdict::unknown,
            fmt::format("WhatsApp answered HTTP {} with no message id.", answer.status)};
}

}  // namespace countersign::whatsapp
