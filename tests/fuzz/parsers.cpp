// libFuzzer's entry. COUNTERSIGN_FUZZ names the parser, which may refuse its input in its documented way.
// Any other exception is a finding.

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
#include "core/text/unicode.hpp"
#include "core/writing/copy.hpp"
#include "core/writing/subject.hpp"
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

// So that one reader's refusal does not keep the input from the next.
template <class... Read>
void each_of(const Read&... read) {
    const auto attempt = [](const auto& one) {
        try {
            one();
            return true;
        } catch (const input_error&) {
            return false;
        } catch (const oidc::sign_in_fault&) {
            return false;
        }
    };
    (attempt(read), ...);
}

void whatsapp_webhook(const std::string& body) { split_for("shop", body); }

void wechat_callback(const std::string& body) {
    static const wechat::cipher key("abcdefghijklmnopqrstuvwxyz0123456789ABCDEFG");
    split_for("oa", body);
    for (const auto& found : wechat::ciphertexts_in(body)) {
        key.decrypt(found);
    }
}

void customer_message(const std::string& text) {
    static const hmac_sha256 hash("fuzz");
    read_message({.channel = "shop", .kind = message_kind::words, .text = to_valid_utf8(text)},
                 sample().business, hash, current_time());
    make_inert(text, 160);
}

void figures_in_text(const std::string& raw) {
    const auto text = to_valid_utf8(raw);
    const auto& business = sample().business;
    mask_amounts(*business.lexicon, text, masking::prices_and_bare_numbers);
    check_generated(business, text, {}, "");
    find_unsourced_figures(business, text, {});
}

void model_answer(const std::string& raw) {
    read_completion(parse_json(raw));
    const auto text = to_valid_utf8(raw);
    if (divide_brief(*sample().business.lexicon, text)) {
        copywriter(sample().business, {.brief = text}, current_time()).take(text + " {PRICE}");
    }
    describe_wording({text}, read_proofreading(text, text).value_or(std::vector<wording_finding>()));
    const auto figures = scan_figures(*sample().business.lexicon, text);
    subjects_of({*sample().business.lexicon, text, figures}, text, figures);
}

void markdown_file(const std::string& content) {
    each_of([&] { read_kb_file("facts/a.md", {"a.md", content}); },
            [&] { read_kb_file("faq/a.md", {"a.md", content}); });
}

void table_file(const std::string& content) {
    each_of([&] { read_kb_file("faq/a.csv", {"a.csv", content}); },
            [&] { read_labelled_messages({"a", content}); }, [&] { read_blocklist({"a", content}); });
}

void office_document(const std::string& content) {
    each_of([&] { text_in_file({"a", content}); });
}

void yaml_file(const std::string& content) {
    static const auto packs = load_language_packs(sample().home.folder());
    each_of([&] { parse_settings({"a", content}, sample().home.folder(), setting_types()); },
            [&] { read_style_card({"a", content}, packs); });
}

void platform_answer(const std::string& body) {
    const http::reply answer{.progress = http::progress::answered, .status = 200, .body = body};
    whatsapp::outcome_of(answer);
    wechat::outcome_of_send(answer);
    wechat::outcome_of_token_failure(answer);
    fill_template({.components = to_text(elements(parse_json(body), "components"))}, {{"body.1", "value"}});
    each_of([&] { oidc::verified_claims(body, {{"keys", json::array()}}, {}); },
            [&] { oidc::verified_claims("eyJhbGciOiJSUzI1NiJ9.e30.AAAA", parse_json(body), {}); },
            [&] { oidc::verified_claims("eyJhbGciOiJFUzI1NiJ9.e30.AAAA", parse_json(body), {}); });
}

void audit_export_file(const std::string& lines) {
    std::istringstream stream(lines);
    each_of([&] { verify_export(stream, {.checkpoints = find_checkpoint_lines(lines)}); });
}

void voice_note(const std::string& sound) {
    write_file(sample().home.folder() / "sound", "#!AMR\n" + sound);
    convert_amr_to_wav(sample().home.folder() / "sound");
}

parser chosen_parser() {
    spdlog::set_level(spdlog::level::off);
    const std::map<std::string, parser> parsers{
        {"whatsapp", whatsapp_webhook}, {"wechat", wechat_callback},  {"message", customer_message},
        {"figures", figures_in_text},   {"model", model_answer},      {"markdown", markdown_file},
        {"table", table_file},          {"office", office_document},  {"yaml", yaml_file},
        {"platform", platform_answer},  {"audit", audit_export_file}, {"voice", voice_note}};
    const auto* name = std::getenv("COUNTERSIGN_FUZZ");  // NOLINT(concurrency-mt-unsafe): there is one thread
    return parsers.at(name ? name : "");
}

}  // namespace
}  // namespace countersign

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const auto parse = countersign::chosen_parser();
    parse(std::string(data, size));
    return 0;
}
