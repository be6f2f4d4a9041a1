#pragma once

#include "bridge/http/client.hpp"
#include "config/settings.hpp"

namespace countersign::sandbox {

// A send that a stand-in accepted, which is to say that the customer got it.
struct arrival {
    std::string channel;
    std::string customer;
    std::string text;
    std::optional<http::call> receipt;  // the status webhook that follows, with a path for its URL
};

// Plays one account's side of a platform's API.
class stand_in {
public:
    virtual ~stand_in() = default;

    // Names the call, such as "send" or "token". Empty if the request is not for this account.
    virtual std::string recognise(const http::request& asked) const = 0;
    virtual http::response answer(const http::request& asked, std::optional<arrival>& delivered) = 0;
    virtual http::response error(std::int64_t code) const = 0;

    // The signed webhook for a customer's text, with a path for its URL. It opens their reply window.
    virtual http::call customer_writes(const std::string& customer, const std::string& name,
                                       const std::string& text, instant at) = 0;
};

std::unique_ptr<stand_in> whatsapp_stand_in(const section& channel);
std::unique_ptr<stand_in> wechat_stand_in(const section& channel);

}  // namespace countersign::sandbox
