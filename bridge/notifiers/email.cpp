#include <curl/curl.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include <boost/algorithm/string.hpp>

#include "bridge/notifiers/notifier.hpp"

namespace countersign {
namespace {

const RE2& smtp_url() {
    static const RE2 form(R"(smtps?://\[?([\w.:-]+?)\]?(?::\d+)?/?)");
    return form;
}

const value_form smtp_form{"an smtp:// or smtps:// URL",
                           [](std::string_view value) { return RE2::FullMatch(value, smtp_url()); }};
const value_form addresses_form{"email addresses, with commas between them", [](std::string_view value) {
                                    return RE2::FullMatch(
                                        value, R"([\w.+'-]+@[\w.-]+(?: *[,;] *[\w.+'-]+@[\w.-]+)*)");
                                }};

constexpr setting email_rows[] = {{"team", &team_form, "all"},
                                  {"url", &smtp_form, "", presence::required},
                                  {"from", &addresses_form, "", presence::required},
                                  {"to", &addresses_form, "", presence::required},
                                  {"user", &forms::text},
                                  {"password", &forms::text, "", presence::optional, secrecy::secret}};

using curl_list = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

curl_list list_of(const std::vector<std::string>& items) {
    curl_slist* list = nullptr;
    for (const auto& item : items) {
        list = curl_slist_append(list, item.c_str());
    }
    return {list, curl_slist_free_all};
}

class email : public notifier {
public:
    email(const section& own, const section& general)
        : url_(own.text("url")),
          from_(own.text("from")),
          user_(own.text("user")),
          password_(own.text("password")),
          authorities_(general.path("outbound.ca_file")),
          timeout_(general.duration("outbound.timeout")) {
        boost::split(to_, own.text("to"), boost::is_any_of(",; "), boost::token_compress_on);
    }

    notifier_limits limits() const override { return {20'000, std::chrono::seconds(10)}; }

    task<notice_outcome> deliver(const notice& sent, http::client&) override {
        const auto outcome = std::make_shared<notice_outcome>();
        co_await run_on(thread_, [this, outcome, id = sent.id, text = sent.text, count = sent.alerts.size()] {
            *outcome = send(id, text, count);
        });
        co_return *outcome;
    }

    task<std::string> probe(http::client&) override { co_return send("", "", 0).cause; }

private:
    // No header holds anything that a customer wrote. With no alerts, it only connects and signs in.
    notice_outcome send(const std::string& id, const std::string& text, std::size_t count) const {
        const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> session(curl_easy_init(),
                                                                          curl_easy_cleanup);
        const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> body(curl_mime_init(session.get()),
                                                                         curl_mime_free);
        auto* part = curl_mime_addpart(body.get());
        curl_mime_data(part, text.data(), text.size());
        curl_mime_type(part, "text/plain; charset=utf-8");
        curl_mime_encoder(part, "quoted-printable");
        const auto recipients = list_of(to_);
        const auto headers = list_of(
            {"From: Countersign <" + from_ + ">", fmt::format("To: {}", fmt::join(to_, ", ")),
             fmt::format("Subject: Countersign: {} alert{}", count, count == 1 ? "" : "s"),
             "Date: " + cctz::format("%a, %d %b %Y %H:%M:%S +0000", current_time(), cctz::utc_time_zone()),
             "Message-ID: <" + id + from_.substr(from_.find('@')) + ">", "Auto-Submitted: auto-generated"});
        std::string host;
        RE2::FullMatch(url_, smtp_url(), &host);

        const auto set = [&](CURLoption option, auto value) {
            curl_easy_setopt(session.get(), option, value);
        };
        set(CURLOPT_URL, url_.c_str());
        set(CURLOPT_PROXY, "");
        set(CURLOPT_USE_SSL, static_cast<long>(is_loopback(host) ? CURLUSESSL_TRY : CURLUSESSL_ALL));
        set(CURLOPT_TIMEOUT, static_cast<long>(timeout_.count()));
        set(CURLOPT_CONNECT_ONLY, count == 0 ? 1L : 0L);
        set(CURLOPT_NOSIGNAL, 1L);
        set(CURLOPT_MAIL_FROM, from_.c_str());
        set(CURLOPT_MAIL_RCPT, recipients.get());
        set(CURLOPT_HTTPHEADER, headers.get());
        set(CURLOPT_MIMEPOST, body.get());
        if (!authorities_.empty()) {
            set(CURLOPT_CAINFO, authorities_.c_str());
        }
        if (!user_.empty()) {
            set(CURLOPT_USERNAME, user_.c_str());
            set(CURLOPT_PASSWORD, password_.c_str());
        }
        const auto code = curl_easy_perform(session.get());
        return code == CURLE_OK ? notice_outcome()
                                : notice_outcome{notice_verdict::try_later, curl_easy_strerror(code)};
    }

    std::string url_;
    std::string from_;
    std::vector<std::string> to_;
    std::string user_;
    std::string password_;
    std::filesystem::path authorities_;
    std::chrono::seconds timeout_;
    asio::thread_pool thread_{1};  // libcurl blocks
};

}  // namespace

const notifier_kind email_kind{"email", email_rows,
                               [](const section& own, const section& general) -> std::unique_ptr<notifier> {
                                   return std::make_unique<email>(own, general);
                               }};

}  // namespace countersign
