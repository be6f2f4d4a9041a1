#include "bridge/model/client.hpp"

#include <fmt/core.h>
#include <boost/asio/experimental/awaitable_operators.hpp>
#include <boost/scope_exit.hpp>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr std::size_t max_model_reply_bytes = 8 << 20;

model_result<std::string> counted(model_result<std::string> answer, model_use& used) {
    used.failures += answer ? 0 : 1;
    return answer;
}

// `kind` may have a server of its own. One server's key never goes to another.
http::call endpoint_of(const section& general, const std::string& kind, const std::string& path) {
    const bool elsewhere = kind != "chat" && !general.text("model." + kind + "_url").empty();
    const auto prefix = elsewhere ? "model." + kind + "_" : "model.";
    if (!general.text("model." + kind).empty() && general.text(prefix + "url").empty()) {
        general.refuse("model.url", "is missing");
    }
    const auto key = general.text(prefix + "api_key");
    return {
        .url = general.base_url(prefix + "url") + path,
        .headers = key.empty() ? http::header_list() : http::header_list{{"Authorization", "Bearer " + key}},
        .max_reply_bytes = max_model_reply_bytes};
}

}  // namespace

model_client::model_client(const section& general)
    : http_({.extra_authorities = general.path("outbound.ca_file")}),
      chat_fields_{{"model", general.text("model.chat")},
                   {"stream", false},
                   {general.text("model.token_limit_field"), general.number("model.max_tokens")}},
      embedding_model_(general.text("model.embeddings")),
      calls_per_minute_(static_cast<double>(general.number("model.calls_per_minute"))),
      tokens_(calls_per_minute_) {
    chat_fields_.merge_patch(parse_json(general.text("model.extra_fields")));
    chat_endpoint_ = endpoint_of(general, "chat", "/chat/completions");
    embedding_endpoint_ = endpoint_of(general, "embeddings", "/embeddings");
    transcription_endpoint_ = endpoint_of(general, "transcription", "/audio/transcriptions");
    transcription_model_ = general.text("model.transcription");
}

bool model_client::take_token(double reserve) {
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<double, std::ratio<60>> minutes = now - std::exchange(refilled_at_, now);
    tokens_ = std::min(calls_per_minute_, tokens_ + minutes.count() * calls_per_minute_);
    if (tokens_ < std::min(1 + reserve, calls_per_minute_)) {
        return false;
    }
    tokens_ -= 1;
    return true;
}

model_health model_client::health() const {
    const std::lock_guard lock(mutex_);
    return health_;
}

task<model_result<json>> model_client::post(http::call endpoint, const json& body,
                                            std::chrono::milliseconds timeout) {
    auto answer = co_await exchange(std::move(endpoint), body, timeout);
    const std::lock_guard lock(mutex_);
    health_ = answer ? model_health{"", current_time()}
                     : model_health{answer.error().cause, health_.last_answer_at};
    co_return answer;
}

task<model_result<json>> model_client::exchange(http::call endpoint, const json& body,
                                                std::chrono::milliseconds timeout) {
    endpoint.body = body.is_null() ? std::move(endpoint.body) : to_text(body);
    endpoint.timeout = timeout;
    const auto answer = co_await http_.fetch(std::move(endpoint));
    if (answer.progress != http::progress::answered) {
        co_return model_fault{answer.failure};
    }
    auto parsed = parse_json(answer.body);
    if (answer.status != 200) {
        // The error's message can quote the prompt, so only its code and the field that it names are kept.
        const auto& error = parsed.contains("error") ? member(parsed, "error") : parsed;
        co_return model_fault{
            trim(fmt::format("HTTP {} {} {}", answer.status, first_characters(text_member(error, "code"), 40),
                             first_characters(text_member(error, "param"), 40)))};
    }
    co_return model_result<json>(boost::system::in_place_value, std::move(parsed));
}

model_result<std::string> read_completion(const json& body) {
    constexpr std::string_view thinking_ends = "</think>";
    const auto& choices = elements(body, "choices");
    if (choices.empty()) {
        return model_fault{"not a chat completion"};
    }
    if (const auto reason = text_member(choices.front(), "finish_reason"); reason != "stop") {
        return model_fault{"unfinished: " + first_characters(reason, 40)};
    }
    auto text = text_member(member(choices.front(), "message"), "content");
    if (const auto end = text.rfind(thinking_ends); end != std::string::npos) {
        text.erase(0, end + thinking_ends.size());
    }
    if (text = trim(text); text.empty() || text.find("<think>") != std::string::npos) {
        return model_fault{"no answer"};
    }
    return {boost::system::in_place_value, std::move(text)};
}

json model_client::chat_body(const prompt& turns) const {
    auto body = chat_fields_;
    for (const auto& [role, content] : turns) {
        body["messages"].push_back({{"role", role}, {"content", content}});
    }
    return body;
}

task<model_result<std::string>> model_client::chat(prompt turns, std::chrono::milliseconds timeout,
                                                   model_use& used) {
    if (!take_token(0)) {
        ++used.failures;
        co_return model_fault{"over calls_per_minute"};
    }
    ++urgent_calls_;
    BOOST_SCOPE_EXIT_ALL(this) { --urgent_calls_; };
    ++used.calls;
    const auto answer = co_await post(chat_endpoint_, chat_body(turns), timeout);
    co_return counted(answer ? read_completion(*answer) : answer.error(), used);
}

task<> model_client::until_needed(const std::atomic<bool>& cancelled) const {
    while (urgent_calls_ == 0 && !cancelled) {
        co_await sleep_for(std::chrono::milliseconds(20));
    }
}

task<model_result<std::string>> model_client::chat_when_idle(prompt turns, std::chrono::milliseconds timeout,
                                                             const std::atomic<bool>& cancelled,
                                                             model_use& used) {
    using asio::experimental::awaitable_operators::operator||;
    const auto body = chat_body(turns);
    while (!cancelled) {
        if (urgent_calls_ > 0 || has_idle_call_ || !take_token(calls_per_minute_ / 2)) {
            co_await sleep_for(std::chrono::milliseconds(100));
            continue;
        }
        ++used.calls;
        has_idle_call_ = true;
        // Hanging up frees a local server that works on one request at a time.
        const auto outcome = co_await (exchange(chat_endpoint_, body, timeout) || until_needed(cancelled));
        has_idle_call_ = false;
        if (const auto* answer = std::get_if<0>(&outcome)) {
            co_return counted(*answer ? read_completion(**answer) : answer->error(), used);
        }
    }
    co_return model_fault{"cancelled"};
}

task<model_result<std::vector<bytes>>> model_client::embed(std::vector<std::string> texts,
                                                           std::chrono::milliseconds timeout) {
    const auto answer =
        co_await post(embedding_endpoint_,
                      {{"model", embedding_model_}, {"input", texts}, {"encoding_format", "float"}}, timeout);
    if (!answer) {
        co_return answer.error();
    }
    std::vector<bytes> vectors(texts.size());
    for (const auto& item : elements(*answer, "data")) {
        const auto index = parse_integer(text_member(item, "index")).value_or(-1);
        const auto& numbers = elements(item, "embedding");
        if (index >= 0 && index < std::ssize(vectors) && !numbers.empty() &&
            std::all_of(numbers.begin(), numbers.end(), std::mem_fn(&json::is_number))) {
            vectors[index] = pack_embedding(std::vector<float>(numbers.begin(), numbers.end()));
        }
    }
    if (std::any_of(vectors.begin(), vectors.end(), std::mem_fn(&bytes::empty))) {
        co_return model_fault{"embeddings are missing from the answer"};
    }
    co_return vectors;
}

task<model_result<std::string>> model_client::transcribe(http::form_file audio,
                                                         std::chrono::milliseconds timeout) {
    auto endpoint = transcription_endpoint_;
    std::tie(endpoint.content_type, endpoint.body) =
        http::multipart_form({{"model", transcription_model_}}, audio);
    const auto answer = co_await post(std::move(endpoint), nullptr, timeout);
    if (!answer) {
        co_return answer.error();
    }
    co_return model_result<std::string>(boost::system::in_place_value, trim(text_member(*answer, "text")));
}

}  // namespace countersign
