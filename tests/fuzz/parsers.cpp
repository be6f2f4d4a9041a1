// libFuzzer's entry. COUNTERSIGN_FUZZ names the family of parsers, and an input's first byte picks among
// them. A parser may refuse its input in its documented way. Any other exception is a finding.

#include <spdlog/spdlog.h>

#include <sstream>

#include "bridge/channel.hpp"
#include "bridge/media/files.hpp"
#include "bridge/model/client.hpp"
#include "bridge/oidc/id_token.hpp"
#include "bridge/wechat/cipher.hpp"
#include "bridge/wechat/errors.hpp"
#include "bridge/wechat/fields.hpp"
#include "bridge/whatsapp/errors.hpp"
#include "core/alerts/alerts.hpp"
#include "core/audit/verify.hpp"
#include "core/conversation/intake.hpp"
#include "core/drafting/extras.hpp"
#include "core/guard/checks.hpp"
#include "core/guard/scanner.hpp"
#include "core/routing/examples.hpp"
#include "core/text/office_file.hpp"
#include "core/text/unicode.hpp"
#include "core/writing/copy.hpp"
#include "core/writing/wording.hpp"
#include "kb/load/folder.hpp"
#include "tests/support/sample_shop.hpp"

namespace countersign {
namespace {

using parser = void (*)(const std::string&);

const sample_shop& sample() {
    static const sample_shop made;
    return made;
}

void split_for(const std::string& name, const std::string& body) {
    static const auto channels = open_channels(sample().home.settings());
    const auto batch = channels.at(name)->split(body, instant());
    if (batch.messages.empty() && batch.statuses.empty()) {
        throw std::logic_error("a signed webhook left no trace");
    }
}

std::vector<parser> webhook_parsers() {
    return {[](const std::string& body) { split_for("shop", body); },
            [](const std::string& body) { split_for("oa", body); },
            [](const std::string& body) {
                static const wechat::cipher key("abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG");
                for (const auto& found : wechat::ciphertexts_in(body)) {
                    key.decrypt(found);
                }
            }};
}

std::vector<parser> text_parsers() {
    return {[](const std::string& text) {
                static const hmac_sha256 hash("fuzz");
                read_message({.channel = "shop", .kind = message_kind::words, .text = to_valid_utf8(text)},
                             sample().business, hash, current_time());
                make_inert(text, 160);
            },
            [](const std::string& raw) {
                const auto text = to_valid_utf8(raw);
                const auto& business = sample().business;
                mask_amounts(*business.lexicon, text, masking::prices_and_bare_numbers);
                check_generated(business, text, {}, "");
                find_unsourced_figures(business, text, {});
            },
            [](const std::string& raw) {
                const auto text = to_valid_utf8(raw);
                copywriter(sample().business, {.brief = text}, current_time()).take(text + " {PRICE_A}");
                describe_wording(text, read_proofreading(text, 0, text));
            }};
}

std::vector<parser> file_parsers() {
    return {[](const std::string& content) { read_kb_file("facts/a.md", {"a.md", content}); },
            [](const std::string& content) { read_kb_file("faq/a.md", {"a.md", content}); },
            [](const std::string& content) { read_kb_file("faq/a.csv", {"a.csv", content}); },
            [](const std::string& content) { text_in_file({"a", content}); },
            [](const std::string& content) { read_labelled_messages({"a", content}); },
            [](const std::string& content) { read_blocklist({"a", content}); },
            [](const std::string& content) {
                parse_settings({"a", content}, sample().home.folder(), setting_types());
            },
            [](const std::string& content) {
                static const auto packs = load_language_packs(sample().home.folder());
                read_style_card({"a", content}, packs);
            }};
}

std::vector<parser> answer_parsers() {
    return {[](const std::string& body) {
                const http::reply answer{.progress = http::progress::answered, .status = 200, .body = body};
                whatsapp::outcome_of(answer);
                wechat::outcome_of_send(answer);
                wechat::outcome_of_token_failure(answer);
                read_completion(parse_json(body));
            },
            [](const std::string& body) {
                fill_template({.components = to_text(elements(parse_json(body), "components"))},
                              {{"body.1", "value"}});
            },
            [](const std::string& lines) {
                std::istringstream stream(lines);
                verify_export(stream, {.checkpoints = find_checkpoint_lines(lines)});
            },
            [](const std::string& token) { oidc::verified_claims(token, {{"keys", json::array()}}, {}); },
            [](const std::string& sound) {
                write_file(sample().home.folder() / "sound", "#!AMR\n" + sound);
                convert_amr_to_wav(sample().home.folder() / "sound");
            }};
}

std::vector<parser> chosen_parsers() {
    spdlog::set_level(spdlog::level::off);
    const std::map<std::string, std::vector<parser>> families{{"webhooks", webhook_parsers()},
                                                              {"text", text_parsers()},
                                                              {"files", file_parsers()},
                                                              {"answers", answer_parsers()}};
    const auto* name = std::getenv("COUNTERSIGN_FUZZ");  // NOLINT(concurrency-mt-unsafe): there is one thread
    return families.at(name ? name : "");
}

}  // namespace
}  // namespace countersign

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
    static const auto parsers = countersign::chosen_parsers();
    if (size > 0) {
        parsers[static_cast<unsigned char>(*data) % parsers.size()](std::string(data + 1, size - 1));
    }
    return 0;
} catch (const countersign::input_error&) {
    return 0;
} catch (const countersign::oidc::sign_in_fault&) {
    return 0;
}
