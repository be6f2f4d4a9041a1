#pragma once

#include <atomic>
#include <mutex>

#include "bridge/http/client.hpp"
#include "config/settings.hpp"
#include "core/drafting/prompt.hpp"
#include "core/store/reports.hpp"

namespace countersign {

// Why a model gave nothing: a few words with no customer data or secret in them.
struct model_fault {
    std::string cause;
};

template <class T>
using model_result = boost::system::result<T, model_fault>;

struct model_health {
    std::string failure;  // of the last call
    std::optional<instant> last_answer_at;
};

// An OpenAI-compatible server. For one thread.
class model_client {
public:
    // Throws input_error if the settings contradict each other.
    explicit model_client(const section& general);

    // The reply, without any reasoning. Each call takes a token from the bucket, or fails at once.
    task<model_result<std::string>> chat(prompt turns, std::chrono::milliseconds timeout, model_use& used);

    // For work that can wait. It goes one call at a time, leaves half the bucket, and starts again if a call
    // to `chat` comes meanwhile.
    task<model_result<std::string>> chat_when_idle(prompt turns, std::chrono::milliseconds timeout,
                                                   const std::atomic<bool>& cancelled, model_use& used);

    // Packed vectors, in the order of the texts.
    task<model_result<std::vector<bytes>>> embed(std::vector<std::string> texts,
                                                 std::chrono::milliseconds timeout);

    task<model_result<std::string>> transcribe(http::form_file audio, std::chrono::milliseconds timeout);
    bool can_transcribe() const { return !transcription_model_.empty(); }

    const std::string& embedding_model() const { return embedding_model_; }

    // From any thread.
    model_health health() const;

    static constexpr std::size_t max_texts_per_call = 10;

private:
    task<model_result<json>> post(http::call endpoint, const json& body, std::chrono::milliseconds timeout);
    task<model_result<json>> exchange(http::call endpoint, const json& body,
                                      std::chrono::milliseconds timeout);
    bool take_token(double reserve);
    json chat_body(const prompt& turns) const;
    task<> until_needed(const std::atomic<bool>& cancelled) const;

    mutable std::mutex mutex_;
    model_health health_;
    http::client http_;
    http::call chat_endpoint_;
    http::call embedding_endpoint_;
    http::call transcription_endpoint_;
    std::string transcription_model_;
    json chat_fields_;
    std::string embedding_model_;
    double calls_per_minute_;
    double tokens_;
    int urgent_calls_ = 0;
    bool has_idle_call_ = false;
    std::chrono::steady_clock::time_point refilled_at_ = std::chrono::steady_clock::now();
};

// The answer in a chat completion, allowing for the ways in which servers differ.
model_result<std::string> read_completion(const json& body);

}  // namespace countersign
